from .lists import WordLists, words

_COPULAS = words("is are was were")
_RELATIVES = words("to where whether who whom whose than as by")
_SUBORDINATORS = words(
    "which because cause since when whenever while if unless until till after before once even "
    "although without due making causing especially"
)

WORDS = WordLists(
    connectives=words("but because although though whereas while unless except which when if"),
    coordinators=words("and but or so yet then though plus"),
    discourse_markers=words("and but also plus yet however though"),
    dangling=words("but and because however"),
    complementizers=_RELATIVES | _COPULAS | words("that how what why of for with from"),
    subordinators=_SUBORDINATORS,
    lead_ins=_RELATIVES | _SUBORDINATORS,
    finite_verbs=_COPULAS | words("has have had does did can could will would makes keeps gets"),
    determiners=words("the its their no"),
    demonstratives=words("this these"),
    possessives=words("my our"),
    copulas=_COPULAS,
    linking_verbs=_COPULAS | words("has have"),
    degree_adverbs=words("very too so quite really pretty extremely slightly"),
    pro_forms=words("one ones"),
    vague_nouns=words(
        """
        thing stuff product item one way time day week month year hour minute night morning lot bit
        review reviewer star rating problem issue complaint reason point fact end rest kind type
        pair part side downside drawback con pro plus negative positive experience purchase choice
        option best worst better good bad right left second doubt idea matter longer need moment
        people difference past future world job lack regret person purpose course great excellent
        nice like little new old trip expectation recommendation pleasure
        """
    ),
    verdicts=words(
        """
        good great nice fine ok okay decent excellent awesome amazing amazed fantastic wonderful
        superb super terrific fabulous brilliant outstanding exceptional incredible perfect best
        better lovely cool impressive impressed wow gud awsome osm marvelous marvellous phenomenal
        love loved loves loving like liked likes enjoy enjoyed enjoying happy pleased satisfied glad
        thrilled satisfactory bad worse worst poor terrible horrible awful pathetic useless rubbish
        garbage junk crap sucks lousy hate hated dislike disappointed disappointing disappointment
        unhappy dissatisfied average mediocre recommend recommended recommending avoid buy buying
        bought purchased thanks thank overall
        """
    ),
    faint_praise=words("work works worked working stay stayed staying return go"),
    meaningful_stop_words=words("top bottom front call name amount full empty move show"),
    intensifiers=words(
        """
        very really so quite pretty extremely absolutely totally definitely highly truly simply just
        completely perfectly
        """
    ),
    negations=words("no not never hardly barely isnt wasnt arent dont doesnt didnt cant wont"),
    scale_words=words(
        """
        big bigger large larger huge loose baggy wide wider roomy spacious oversized small smaller
        tiny tight tighter narrow cramped snug long longer tall short shorter loud louder noisy high
        higher quiet quieter faint low lower hot warm warmer cold colder freezing chilly hard firm
        stiff soft softer heavy heavier light lighter lightweight bright brighter dark darker dim
        thick thicker thin thinner fast faster slow slower strong stronger weak weaker early late
        easy easier harder difficult salty spicy sweet bland excessive lack lacks lacking no
        """
    ),
)
