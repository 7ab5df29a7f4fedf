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
)
