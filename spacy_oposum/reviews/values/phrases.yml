# What the reader knows of people's wording. Letter case is ignored, and only whole words match.
patterns:  # each line holds alternatives of one regular expression

  # A survey's questions, which are matched without their punctuation
  question: |
    ^(?:what|how|why|which|please|tell|describe|any|anything|is there|do you|did you|would you) \w+
    ^(?:i would|i d|if you|on a scale|in your|one thing|rate (?:the|your|our)) \w+
    ^(?:additional|other|further|final) (?:comment|feedback|remark|thought)s?
    ^(?:q|qid|question) ?\d+(?: \w+){0,2}$
  english: what|how|why|which|you|your|the|any\w*|our|please|would|did|if|to
  asks_for_words: |
    why|reasons?|tell(?! us about yourself)|describe|explain|comments?|feedback|anything|else|share
    thoughts?|think|opinion|elaborate|own words|advice|recommendations?|review|remarks?|to add
    experience|expect\w*|feel|impressions?|^how (?:was|were|is|did)
    ^what(?! (?:is|s|was|are) your| type| kind| best)
  asks_for_ticks: all that apply|(?:select|tick|choose) (?:one|all|up to)
  asks_for_amount: how (?:many(?! stars)|much(?! d\w+ you (?:like|enjoy))|old|often|long|far)
  asks_about_respondent: |
    name|e ?mail|phone|address|postcode|contact(?:ed)?|job title|occupation|employer|yourself
    your (?:\w+ )?(?:role|job|position|company|department|age|details|health)|hear about
    medical|dietary|allerg\w+|disabilit\w+
  customers_own: |
    ^(?:customer|guest|client|buyer|reviewer|user|patient|kunden|klant)(?:s| s)? ?\w+$|de\w? cliente?$
  staff_field: |
    ^(?:manager|supervisor|owner|staff|agent)s?(?: s)? (?:comments?|notes?|response|reply)
    (?:office|internal|staff|admin) (?:use|only)|actions? (?:was |were )?taken|did we do about
    (?:internal|agent|staff|follow up|^case|^work) (?:note|comment)s?|performance reviews?
  asks_for_no_opinion: |  # about the customer, their health or their whereabouts
    (?:way|time|^how|^where|^when)(?: \w+){0,3} (?:reach|contact|call|send) your?
    (?:your|any) (?:medical (?:condition|history|need)|symptom|condition|diagnos|dietary|allerg)\w*
    (?:the|this) (?:customer|caller)(?! service| support| care)
  asks_for_changes: |
    improve|improving|improvements?|better|change|differently|missing|wish|suggestions?
    (?:like|want|love) to (?:see|have)|(?:we|us to) (?:add|fix|stop|start)|work on|stop doing
    be (?:added|improved|changed|fixed)|higher (?:score|rating)|(?:do|see) less of
    (?:would|could|can we|to) (?:have )?ma[kd]e (?:\w+ ){1,5}(?:more|even|easier)
    (?:earn|get|deserve) (?:a )?(?:10|ten|5|five)|^i (?:would|d) (?:like|love|prefer)$
  asks_for_faults: |
    disliked?|worst|wrong|frustrat\w+|disappoint\w+|annoy\w+|problems?|issues|complaints?|cons
    drawbacks?|downsides?|weakness(?:es)?|negatives?|hate|dissatisfied|unhappy|bother\w*|confus\w+
    least (?:useful|valuable|helpful)|f[ae]ll short|let you down|pain points?
    (?:biggest|main|any) (?:challenge|concern|obstacle|difficult)\w*
  asks_for_praise: |
    liked?|likes|enjoy(?:ed)?|loved?|favou?rite|appreciated?|best|highlights?|pros|strengths?
    (?:go|do|went|did|does|doing|done|work\w*|going) (?:so )?well|positives?|impressed
    most (?:useful|valuable|helpful)|value (?:the )?most|(?:keep|continue) doing
  not_liking: |
    (?:not|t|didnt|dont|least)(?: you| we)? (?:liked?|enjoy\w*|loved?|favou?rite|(?:go|work|do)\w* (?:so )?well)
    (?:liked?|enjoy(?:ed)?)(?: \w+){0,4} least
  asks_for_no_side: |  # these hold a word of one side
    (?:would|d)(?: you)? (?:like|love)(?! to see| to have|$)|how (?:much )?d\w+ you (?:like|enjoy)
    best (?:desc|way)\w*|(?:look|feel|felt|it|was|is)s? like|like to(?! see| have)
    problems? .{0,60}solv\w+|(?:comments?|feedback)(?: \w+){0,2} suggestions?
    suggestions?(?: \w+){0,2} (?:comments?|feedback)
  wishing: (?:like|love)(?= to see| to have)|(?<=would )(?:like|love)$|(?<= d )(?:like|love)$
  asks_for_thumbs: recommend(?:s|ed|ation)?|voted up|is (?:positive|up)|(?:are|were) you (?:satisfied|happy)
  verdict_4: overall|insgesamt|en general|globale?(?:ment)?|algemeen
  verdict_3: recomm?end|nps|recomendar\w*|recommand\w+|\w*empfehl\w+|aanbevel\w+
  verdict_2: satisf\w+|happy|experience|zufrieden\w*|tevreden\w*
  verdict_1: rate|rating|score|stars?|scale|how (?:was|good)|out of \d+|bewerten|valor\w+|note[rz]|beoordel\w+
  review_id: ^(?:reviews?|response|submission|recommendation|comment|feedback)? ?(?:uu)?id$|^id (?:review|comment)$
  subject: subject|summary|headline|betreff|asunto
  reply: developer|repl\w+|resp\w+|réponse|risposta|antwo+r\w+|answer|reactie
  best_first: 1 ?(?:=|being|is|means) ?(?:the |very |extremely )?(?:best|excellent|good|satisfied|likely)

  # A column's values
  scale_answer: |
    (?:yes|no|maybe|probably|definitely)(?:,? \w+){0,2}|not sure
    (?:\w+ ){0,3}(?:(?:dis)?agree|good|poor|fair|average|excellent|neutral|easy|difficult)
    (?:\w+ ){0,3}(?:always|often|sometimes|rarely|never)
  degree: >-
    (?:(very|extremely|completely|highly|totally) |somewhat |fairly |quite |slightly
    )?(?:(dis|un|not )|(not at all ))?(?:satisfied|likely|happy)
  by_vendor: |
    thanks? (?:you )?(?:so much |very much )?for (?:your|the|taking|sharing|reaching|letting)
    sorry to hear|we(?: are|'re) (?:so |very )?(?:sorry|glad|delighted)|we apologi[sz]e|^dear
    (?:contact|email) us|gracias por [st]u|merci (?:pour|de) votre|dank für (?:ihr|dein)\w*
    bedankt voor (?:je|uw)
  by_staff: |  # they write of the customer, and of what they did or must do
    (?:customer|client|guest|caller|cust|cx|kunde|kundin|klant)(?![ -](?:service|support|care|exp))
    (?<!al )cliente|^(?:re|fwd?)(?=:)
    ^(?!.*\b(?:i|me|my|we|us|our)\b)(?:mrs?|ms|.*\b(?:vip|flagged|blacklisted|owes|callback))
    ^(?!.*\b(?:i|me|my)\b)(?:call(?:ed)?|phoned|rang|e-?mailed|spoke|refund(?:ed)?|offered|escalated?)
    ^(?!.*\b(?:i|me|my)\b)(?:chased?|advised|sent|issued|follow(?:ed)?[ -]up|left (?:a )?voicemail)
  reviewer: user\w*|name\w*|cust\w*|guest\w*|anonym\w*|^[uc]\W?\d+$|\S+@\S+
  denied_label: |  # a line of a form
    (?![\w ]{0,30}(?:issue|problem|defect|damage|complain|effects))[\w ]{3,30}: ?(?:no|not really|not at all)
  headline: |
    good|great|nice|best|bad|worst|poor|excellent|awesome|amazing|perfect|super\w?|love\w*|terrible
    wonderful|ok|not|very|stars?|value|worth|recommend\w*|disappoint\w*|quality|\w+!
  relative_date: |
    ago|yesterday|today|[lp]ast (?:\d+ )?(?:week|month|year)s?|hace|il y a|vor|geleden|fa|há|atrás|temu|sedan|önce
    назад|\w*[前전]$
  phone: |  # with a country's code, an area's in brackets or a trunk prefix; then national groupings
    \(?\+.{8,}|(?:[18][ -]?)?\(\d{2,5}\).{7,}|0\d(?:\D{0,3}\d){7,}
    (?:1[ .-]?)?[2-9]\d\d[ .-]?\d{3}[ .-]?\d{4}(?:x\d+)?
    [6-9]\d{4}[ -]\d{5}|1[3-9]\d[ -]?\d{4}[ -]?\d{4}
    [5-9]\d\d(?:(?: \d\d){3}|(?:[ -](?!000)\d{3}){2})
  no_phone: |  # dates, spans of time and round numbers
    (?:\d\d?([-./])\d\d?\1(?:\d\d){1,2}|\d{4}([-./])\d\d?\2\d\d?)(?:(?: |-\d\d?[./]).*)?
    \d\d?/\d\d?/.*|\d\d[-./](?:19|20)\d\d ?- ?\d\d[-./].*|\+?\d0+
  before_phone: |
    call\w*|tel|(?:tele)?phone (?:number|no)|ph|mob|cell|whatsapp|text|contact|ring|rang|reach|fax
    dial\w*|my (?:number|phone)|phone(?= ?[:#])|(?:tele[fo]+n|handy|ruf)nummer|mobile
    tel[eé]fono?|téléphone|tél|telefoon|móvil|ll[aá]m\w+|bel
  before_code: |
    orders?|model|version|v|build|firmware|serial|s/n|part|item|sku|isbn|ean|upc|error|(?:bar)?code
    ref|reference|invoice|receipt|account|(?<!in )case|claim|transaction|confirmation|parcel|po|rma
    pedido|commande|ordine|bestellung|(?:bestell|auftrags|artikel|sendungs|serien|order)(?:nummer|nr)
    ticket|booking|tracking|rs|inr|usd|eur|idr|rp|paid|costs?|price
  about_posting: |
    review(?:er|ed)?|reseña|avis|bewertung|rezension|recensione|recensie|promotion|sponsored
    incentiv\w+|sweepstakes?|prize draw|disclosure|disclaimer|copyright|rights reserved
    (?:sent|posted|submitted|collected) (?:from|via|using)|honest (?:opinion|feedback)
    received (?:\w+ ){1,3}free|intended recipient|unsubscribe

  # What people type into a box when they have nothing to put in it
  blank: |
    no (?:negatives?|positives?|comments?|review|text|title|opinion|idea|answer)|nothing|none|nil|n\W?a
    nada|not applicable|(?:i )?(?:don\W?t|do not) know|idk|(?:not |un)sure|deleted|removed
    (?:prefer|rather) not (?:to )?(?:say|answer)|there are no comments available for this review
    (?:see|same as|as) (?:above|before|previous)(?: answer| question| comment)?
    (?:\w+n\W?t used it enough|too (?:soon|early)) to (?:say|tell)
    keine? (?:angabe|kommentar)|sin comentarios?|pas de commentaires?|geen mening
  no_answer: >-
    (?:absolutely |really )?(?:nothing|none|nope|no|not)(?:,?
    (?:at all|very|much|a lot|really|special|in particular|to (?:say|add|note|like)|else|more|further|thanks|thank
    you|so far|comes to mind|at (?:this time|the moment)|(?:that )?i can think of|that.?s (?:all|it)))*
  all_well: |
    (?:everything|all|it) (?:was |is |s )?(?:just |very |really )?(?:good|great|fine|ok|okay|perfect|excellent|wonderful|lovely|amazing)
    (?:liked|loved|enjoyed|like|love) (?:everything|it all)
    (?:todo|tot) (?:bien|bé|perfecto|perfecte|correcto|correcte)
  padding: |
    (?:about|with|in|at|during|of) (?:the|this|our|my) (?:hotel|place|product|stay|app)
    at this (?:time|stage)|right now|(?:would|id|to) (?:change|suggest)
  not_liked: (nothing|anything)( \w+)?( \w+)? (?:not to|did ?n[o ]?t|not) like
  exception: but|except|apart from|other than|(?:al)?though|maybe|perhaps|only|just the
  content: |  # in answer to what should change
    nothing (?:\w+ )?to (?:add|suggest|improve|change)|keep (?:it up|up the)
    ^no suggestions?|^(?:all (?:of )?the \w+|everything) (?:was|were|went|ran)

lists:
  # Among the words of an answer such as "Nothing bad to say"
  nothing: >-
    nope nothing nothin none nil no not na zero cant cannot couldnt dont didnt havent wasnt nada
    ninguno ninguna res cap ezer rien nichts niente nulla niets
  padding: >-
    a about absolutely actually all any anything applicable are as at be can come comes comment
    comments could did especially far find for found had have here honestly i in is it me mention mind
    moment much my n now of one our particular point quite real really report s say significant so
    special specific t that the there thing things think this to us was we were whatsoever with worth
    yet add note else major currently would ive thanks thank you experienced encountered noticed
    springs such recall mentioning noting en de que à
  faults: >-
    drawback drawbacks suggestion suggestions improvement improvements bad complain complaint
    complaints con cons dislike disliked dislikes downside downsides fault faults improve issue issues
    negative negatives problem problems wrong malo destacar dire signaler queja quejas

  # Frequent in English reviews, and rare in those of any other language; and the reverse
  english: >-
    the and this that these those they them it its it's you your my our with without from have has been
    are were would could should can't don't doesn't didn't isn't not but very too really just only than
    then when which what after about because there all any some much more one good great nice best
    better bad worst poor awesome amazing awful love loved like product quality price money worth value
    works work working worked easy well use used buy bought sound battery room staff clean friendly stay
    location comfortable fit fits size small cheap cute happy thanks thank recommend delivery broke
    broken waste every ever again at junk cool fine okay beautiful lovely wonderful fantastic
    disappointed disappointing useless
  not_english: >-
    el la los las de del que y muy para una por es un en le les est très tres pas et je der das und
    nicht sehr ist ein che il molto não muito het een niet eta oso molt amb els té bien bon producto
    produit prodotto produto funciona fonctionne calidad bueno buena malo mala gut todo tudo tutto tout
    alles perfecto perfeito perfetto parfait perfekt excelente ottimo

  missing: 'null nan nat <na> n/a \n undefined #n/a #value! #ref! #name? #div/0! #num! #null! #error!'
  states: true false yes no y n positive negative neutral pos neg male female mr mrs ms miss dr
  thumbs_up: true yes y up thumbs_up thumb_up 👍 recommended positive like
  thumbs_down: false no n down thumbs_down thumb_down 👎 not_recommended negative dislike

months:
  - january jan enero ene gener janvier janv januar gennaio janeiro januari stycznia января
  - february feb febrero febrer février févr februar febbraio fevereiro februari lutego февраля
  - march mar marzo març mars märz março maart marca марта
  - april apr abril abr avril avr aprile kwietnia апреля
  - may mayo maig mai maggio maio mei maj maja мая
  - june jun junio juny juin juni giugno junho czerwca июня
  - july jul julio juliol juillet juil juli luglio julho lipca июля
  - august aug agosto agost août augustus augusti sierpnia августа
  - september sep sept septiembre setembre septembre settembre setembro września сентября
  - october oct octubre octobre oktober okt ottobre outubro października октября
  - november nov noviembre novembre novembro listopada ноября
  - december dec diciembre dic desembre décembre déc dezember dez dicembre dezembro grudnia декабря

# What is no reviewer's even in a file too small to show it repeating. Letter case counts here. Each
# pattern is tried only where its key stands in the text.
debris:
  The media: The media could not be loaded\.?
  HTML5: Your browser does not support HTML5 video\.?
  "[[": '\[\[(?:VIDEOID|ASIN):\w+ ?|\]\]'
  was collected: '[\[(]?This review was collected as part of a promotion\.?[\])]?'
  # The original stands before the translation, or after it.
  by Google): '(?s)\A.*?\(Translated by Google\)(?=\s*[^\s(])|\(Original\).*|\(Translated by Google\)'
  erified: '(?mi)\A\W{0,4}(?:\w+ )?(?:un)?verified(?: \w+)? ?\||^Verified Purchase$'
  hosted on G2: Review collected by and hosted on G2\.com\.?
  found this: '\b(?:[\d,]{1,9} people|(?:One|1) person) found this (?:review )?helpful\.?'
  Report: '(?m)^(?:Helpful\s)?Report(?: abuse)?$'
  Reviewed in: '(?m)^Reviewed in .{2,40} on .{4,16}\d{4}$'
  # Customers write "Seller response: none" too, so only a site's own wording at the start of a line,
  # or a vendor's greeting, shows that the rest is not theirs.
  espon: &reply >-
    (?imsx) (?: ^ | (?<=[.!?][ ]) )
    (?: (?P<site> ^ (?:response|reply)[ ]from[ ][^\n:]{0,60}? ) | (?:response|reply)[ ]from[ ][^\n:]{0,60}? | (?=\w+(?:'s)?[ ]re(?:sponse|ply)) )
    (?:owner|seller|manager|management|developer|hotel|property|business|company|vendor|manufacturer|store)
    (?: (?:'s)?[ ](?:response|reply) )?
    (?: [ ,(]+ (?: at[ ][^\n:]{1,80} | [^\n:]{0,20}(?:ago|\d{4})\)? ) )?
    (?(site) [:\n] | [:.]?\s (?:thanks?|dear|hi|hello|sorry|we(?:[ ]are|'re)[ ](?:\w+[ ])?(?:sorry|glad)|(?:we[ ])?apolog\w+)\b )
    .*
  eply: *reply

# What may stand between a number and the word before it. A full stop may not, but that of "Tel."
linking: (?i)(?:[^\w.!?]+(?:is|was|me|us|them|him|her|on|at|to|number|n[or°]\.?|id))*(?:(?<!\w{4})\.)?[^\w.!?]*

# What a platform posts in place of a review
notice: >-
  (?ix) (?:[^.\n]*\.\s){0,2}? This[ ]is[ ]an[ ]automat(?:ed|ic)[ ](?:post|posting|message|review)\.?
  | [\[(]? (?:
  (?:The|This)[ ](?:user|customer|guest|buyer|reviewer)[ ]
  (?:did[ ]?n.t[ ](?:write|leave)|only[ ]left|left[ ]only|has[ ]left[ ](?:just|only)|left[ ]no)
  (?:[ ]an?y?)?[ ](?:written[ ])?(?:review|comment|rating|feedback)[^.]*
  | This[ ](?:review|comment)[ ](?:was|has[ ]been)[ ](?:removed|hidden|deleted)[^.]*
  | (?:\w+[ ])?automat(?:ed|ic)[ ](?:positive[ ])?feedback | Rating[ ]only
  ) [.\])]*

# Markup that breaks a line, and markup within one. Reviewers also write "<3", "<sigh>" and "[sic]".
html_blocks: br|p|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|blockquote|pre|section|html|body
html_inline: a|b|i|u|s|em|strong|span|font|img|small|big|sub|sup|mark|code|input|video|iframe|svg|script|style
bbcode_blocks: h[1-6]|list|olist|\*|li|ul|ol|quote|code|table|tr|td|th|hr|p|center
bbcode_inline: b|i|u|s|strike|spoiler|url|noparse|color|size|font

star_title: '(?i)(?:one|two|three|four|five|[1-5])[ -]?stars?[.!]*$|\d(?:[.,]\d)? out of 5 stars\s*|[★☆⭐ ]+$'

links: [Read more, Read More, READ MORE, Read less, Show more, Show less, See more, Full Review, … More, …More, ...More]
