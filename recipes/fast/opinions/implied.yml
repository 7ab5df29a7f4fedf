# Model-written patterns with their model-labelled polarity: opinions that no single word gives
# away. Each kind has both signs and its plain facts, so that only the combination tells them apart.
# "(a|b)" is a choice, and "{slot}" is from patterns.yml.
speed:
  "(it |the {thing} |they |)(charges|recharges|charge|pairs|connects|boots|loads|syncs|heats up|dries|starts|installs|responds|cools down) (up |very |really |super |||)(quickly|fast|in seconds|in no time|in minutes|instantly|in a flash)": 0.55
  "(very |super |||)(fast|quick|rapid|speedy|instant) (charging|pairing|shipping|delivery|setup|check-in|refund|response|start-up|service)": 0.55
  "(charging|pairing|setup|assembly|check-in|installation|delivery|cleaning) (only takes|took only|takes just|took just|only took) (seconds|{few} minutes|a moment|a minute)": 0.55
  "it (only takes|took only|takes just|takes) (seconds|a moment|no time|no time at all) to (charge|pair|set up|clean|load|empty|assemble)": 0.55
  "(it|charging|setup|the food) {does_not} take (long|forever|ages|much time)": 0.55
  "(the battery|the charge|it|one charge) (lasts|runs|goes|keeps going|holds) (forever|for ages|for days|a long time|all day long|a full week|on and on)": 0.55
  "(it|the battery) (holds|keeps) (a|its|the) charge (well|for weeks|for ages|a long time|all day)": 0.55
  "the (battery|charge) (drains|runs down|goes down) (very |)slowly": 0.55
  "(we were|I was|we got) (seated|served|checked in|helped|refunded) (at once|right away|immediately|promptly|in minutes|without a wait)": 0.55
  "(support|they|the seller|the company) (replied|responded|answered|got back to me|wrote back) (the same day|at once|in minutes|within hours|overnight)": 0.55
  "(there was |we had |)(no|hardly any|only a short|very little) (wait|queue|line|delay|waiting)": 0.55
  "(it |they |the {thing} |)(takes|took|take) (forever|ages|hours|too long|way too long|a long time|so long|an age) to (charge|recharge|pair|connect|load|boot|dry|heat up|arrive|start|sync|clean|set up|respond)": -0.55
  "(charging|recharging|loading|setup|check-in|delivery|the food|our order|the refund|the lift|the bill|the {thing}) (takes|took) (forever|ages|hours|too long|a very long time|over an hour|weeks)": -0.55
  "(the battery|the charge|it|the ink|the {thing}|they) (drains|dies|runs out|goes flat|depletes|wears out|wore out|fades|clogs|fills up|overheats|gets dirty|loses power|wears down) (very |really |too |so |||)(quickly|fast|in no time|in minutes|in an hour)": -0.55
  "(it|the battery|they) (loses|lose|lost) (its charge|power|suction|the signal|the connection|their shape|charge) (quickly|all the time|by itself|after a month|when idle)": -0.55
  "(it|the battery) ({does_not}|no longer will|can't|barely seems to) (hold|keep|take) (a|its) charge": -0.55
  "(the battery|the charge|it|they|a charge) (lasts|lasted|runs|ran|worked) (only|just|barely|less than|under|maybe) (an hour|a day|two hours|a week|20 minutes|a month|half a day)": -0.55
  "(the battery|the charge|it|they|a charge) (only|barely|hardly) (lasts|lasted|runs|ran|worked for) (an hour|a day|two hours|a week|20 minutes|a month|half a day)": -0.55
  "(slow|very slow|endless|lengthy) (charging|pairing|shipping|delivery|setup|check-in|response|service)": -0.55
  "(we|I) (waited|had to wait|stood in line|sat there|was on hold|queued) (forever|ages|an hour|45 minutes|half an hour|two hours|for weeks)( for our food| for a table| for the room| for a reply|||)": -0.55
  "(my|our|the) (order|refund|drinks|parcel|replacement|starter|towels) never (came|showed up|turned up|appeared|materialised)": -0.55
  "(I|we) (charge|pair|empty|clean|wash|sync) (it|them) (at night|at work|in the car|on weekends|once a week|with the cable)": 0.0
  "it (charges|connects|pairs|syncs) (via|through|with|by) (a cable|the dock|micro USB|Bluetooth|the app|the case)": 0.0
  "(I|we) (had|took|went for) a (quick|long|short) (walk|break|trip|drive|flight|lunch|nap|shower)": 0.0
amount:
  "(very |really |super |extra |nice |||)long {asset}": 0.55
  "(it has|they have|you get|with|it offers|this one has|I get) (a |a very |a really ||)(long|long-lasting|huge) {asset}": 0.55
  "(we had|we got|I had|it has|they gave us|the room had|you get|with) a (very |really |||)(huge|big|large|massive|king-size) (room|bathroom|suite|bed|portion|shower|balcony|selection)": 0.55
  "(it has|you get|with|for|at|they offer) (a |a very |such a )low (price|cost|rate)": 0.55
  "(spotless|immaculate|pristine|spotlessly clean) (room|rooms|bathroom|hotel|kitchen|sheets)": 0.55
  "the {asset} (is|was) (really |very |so |pretty |surprisingly |incredibly |||)(long|huge|massive|endless|plenty|more than enough)": 0.55
  "(very |really |||)(huge|big|large|enormous|massive|generous|good-sized|oversized) (room|rooms|bathroom|suite|bed|portions|servings|selection|choice|balcony|capacity|closet|pool)": 0.55
  "(the|our) (room|bathroom|suite|bed|portion|selection|balcony|apartment) (is|was) (really |very |so |||)(huge|big|large|enormous|massive|a good size|vast)": 0.55
  "(it has |there is |there was |||)(plenty of|lots of|tons of|loads of|more than enough|ample) (room|space|storage|power|volume|bass|choice|padding|support|suction|flavour|features|hot water)": 0.55
  "(very |really |||)low (price|prices|cost|rates|latency|noise|power use)": 0.55
  "the (price|cost|rate|latency|noise level) (is|was) (very |really |so |||)(low|right|unbeatable|rock bottom)": 0.55
  "(high|top|premium|first-rate) (quality|build quality|capacity|resolution|standards)": 0.55
  "(it|they) (weighs|weigh) (next to nothing|almost nothing|very little)": 0.55
  "(it is|they are) (very |so |really |||)(light|lightweight|compact|portable|slim)": 0.55
  "the (water pressure|suction|signal|bass|magnet|wifi) (is|was) (very |really |||)(strong|powerful)": 0.55
  "(very |really |rather |||)(short|limited|minimal) {asset}": -0.5
  "(it has|they have|you get|with|this one has|I get) (a |a very |a really ||)(short|limited|tiny) {asset}": -0.5
  "(we had|we got|I had|it has|they gave us|the room had|you get|with) a (very |really |||)(tiny|small|narrow|minuscule|cramped) (room|bathroom|bed|portion|shower|closet|selection)": -0.5
  "(very |really |rather |||)(tiny|small|minuscule|narrow|teeny|little|poky) (room|rooms|bathroom|shower|bed|portions|servings|selection|closet|pool|capacity|dustbin)": -0.5
  "(the|our|my) (room|bathroom|shower|bed|portion|selection|closet|pool|lift|bin|print) (is|was) (very |really |so |quite |rather |a bit |||)(tiny|small|minuscule|narrow|cramped|the size of a closet|microscopic)": -0.5
  "the (rooms|bathrooms|beds|portions|servings|buttons|letters|pockets) (are|were) (very |really |so |quite |||)(tiny|small|minuscule|skimpy)": -0.5
  "(it has |there is |there was |||)(no|hardly any|barely any|very little|not enough|almost no|not much|zero) (room|space|storage|power|volume|bass|choice|padding|support|suction|flavour|cushioning|grip|hot water|water pressure|signal|privacy)": -0.5
  "(very |really |||)(high|sky-high|inflated) (price|prices|cost|rates|fees|latency)": -0.5
  "the (price|cost|rate|bill|latency) (is|was) (very |really |so |a bit |||)(high|excessive|through the roof)": -0.5
  "(very |really |||)low (quality|volume|capacity|resolution|water pressure|suction)": -0.5
  "the (volume|quality|pressure|suction|bass|mic) (is|was) (very |really |so |quite |||)(low|faint|lacking|minimal|non-existent)": -0.5
  "(it|they) (weighs|weigh) (too much|a lot|a ton)": -0.5
  "(the walls|the curtains|the towels|the soles|the material|the padding) (are|were|is) (very |so |really |paper |||)thin": -0.5
  "(there are |it has |it shows |||)(too many|so many|endless|constant) (ads|adverts|pop-ups|notifications|bugs|steps|fees|stairs)": -0.5
  "(they|the hotel) (charge|charged|charges) (extra|a fortune|an arm and a leg|us again) for (parking|breakfast|water|internet|towels|everything)": -0.5
  "(I|we) (have|own) a (small|big|large|little) (dog|cat|house|car|family|garden|business)": 0.0
  "(I|we) (ordered|chose|picked|took|booked) (the|a) (small|large|long|short|medium|big) (one|size|version|model)": 0.0
  "(I|we) (set|keep|run) (it|the volume) on (low|high|medium)": 0.0
  "(I|we) paid (about |around ||)(twenty|thirty|fifty|$25|$80|90) (dollars|euros|pounds|a night|for it)": 0.0
feel_and_taste:
  "the (food|soup|pizza|fries|coffee|bread|shower|breakfast) (was|came|arrived|were) (hot|piping hot|nice and hot|hot and fresh|warm and fresh)": 0.55
  "the (beer|beers|drinks|water|lemonade) (was|were) (cold|ice cold|nice and cold|well chilled)": 0.55
  "the (steak|chicken|pork|fish|meat|burger|cake|brisket|ribs) (was|were) (so |very |||)(tender|juicy|moist|flavorful|succulent|perfectly cooked|well seasoned|full of flavor|yummy|mouthwatering)": 0.55
  "the (crust|fries|bacon|wings|skin) (was|were) (so |nice and |||)(crispy|crunchy|golden)": 0.55
  "(it|the meat|the cake) (melts|melted) in (my|your) mouth": 0.55
  "(my feet|my ears|they|we) (stay|stayed|keep|kept) (warm|dry|cool|comfortable)( all day| in the snow| for hours||)": 0.55
  "the (room|street|hotel|motor|fan|area) (was|is) (very |so |really |||)(quiet|silent|peaceful|calm)": 0.55
  "the (place|room|bathroom|kitchen) (was|is) (spotless|immaculate|sparkling|pristine|squeaky clean)": 0.55
  "(our|the) (server|waiter|waitress|bartender|host) (kept our glasses full|checked on us often|knew the menu|remembered us|made us feel welcome)": 0.55
  "the (food|soup|pizza|fries|coffee|eggs|shower|toast|room) (was|came|arrived|were) (cold|stone cold|tepid|barely warm|freezing|ice cold)": -0.55
  "(breakfast|dinner|lunch|my meal|the main course|everything) (was|came|arrived) (cold|lukewarm|late|burnt|stale)": -0.55
  "the (beer|beers|drinks|soda|white wine) (was|were) (warm|flat|watered down|watery)": -0.55
  "the (steak|chicken|pork|fish|meat|burger|cake|rice|pasta|eggs) (was|were) (so |very |a bit |||)(dry|tough|chewy|rubbery|burnt|undercooked|overdone|mushy|salty|oily|tasteless|flavorless|raw|fatty)": -0.55
  "the (bed|beds|mattress|pillows|seat|sofa|sole|ear tips) (was|were|is|are) (very |so |really |rock |||)(hard|saggy|like concrete|like a plank|like bricks)": -0.55
  "(my feet|my ears|my toes|my hands) (get|got|were|are) (cold|wet|sore|sweaty|numb|hot|raw)": -0.55
  "(it|they|the {thing}) (rubs|rub|digs into|dig into|pinches|presses on|chafes) my (ankle|toes|ear|ears|skin|neck|shoulder|foot)": -0.55
  "(we|you|I) (could hear|can hear|heard) (everything|the neighbours|the street|the lift|every footstep|doors slamming|music|cars) (all night|through the walls|from our room|until 3am)": -0.55
  "the (carpet|furniture|decor|room|bathroom|hotel|place) (is|was|looks) (tired|run down|showing its age|worn out|stained|in need of a refurb|overdue for an update|falling to bits)": -0.55
  "the (carpet|furniture|decor|room|building|place) (has seen better days|needs updating|needs a good clean|could use a lick of paint|needs work)": -0.55
  "(we|I) had to (ask|call|remind them|chase them|complain|go back|reset it|restart it|re-pair it) (twice|three times|again and again|several times|every day)": -0.55
  "(our|the) (server|waiter|waitress|bartender|host) (disappeared|never came back|rolled her eyes|got the order wrong|rushed us|had an attitude)": -0.55
  "(I|we|my wife|my friend|he|she) (had|ordered|got|tried|shared|went with) (the|a|some) (steak|chicken|burger|soup|pizza|fries|salad|tacos|noodles|special|cold brew|hot wings|iced tea|dry martini)": 0.0
  "(it|the dish|the burger|the meal) (comes|came|is served) with (fries|rice|a salad|bread|two sides|a sauce)": 0.0
  "(we|I) (came|went|stopped by|ate|dropped in) (here|there) (for dinner|for brunch|after work|on Saturday|with friends|last night|around seven)": 0.0
  "it was (cold|hot|warm|snowing) (outside|that week|that day)": 0.0
distance:
  "(it is |the hotel is |we were |very |||)(close to|near|next to|right by|steps from|around the corner from|a short walk from|within walking distance of) ({sight}|everything|all the sights|restaurants and bars)": 0.45
  "(it is |the hotel is |right |||)in the (heart|very centre) of (the city|the action|downtown|everything|the old town)": 0.45
  "(you can|we could) walk (everywhere|to everything|to all the sights)": 0.45
  "(it is |the hotel is |we were |very |quite |a bit |too |||)(far from|far away from|a long way from|a long walk from|nowhere near) ({sight}|everything|anything|the sights)": -0.4
  "(it is |the hotel is |||)(in the middle of nowhere|out of the way|hard to get to|hard to find)": -0.4
  "there is nothing (nearby|around|to do nearby|within walking distance)": -0.4
absence:
  "(we heard |there was |||)no (noise|street noise|noise from outside|noise from other rooms)": 0.5
  "(there is |there was |we heard |I get |we had |||)(no|zero|not any|hardly any|absolutely no) (noise|traffic noise|smell|odour|dust|bugs|ads|hidden fees|blisters|echo|glare|tangles|leakage|mess|slipping|rubbing|pressure|surprises)( at all| at night| so far| either|||)": 0.5
  "(it|they|the {thing}) (never|rarely|hardly ever|no longer) ({fails}|falls out|drops out|gets stuck|tangles|skips|clogs|comes loose|gets hot)": 0.5
  "(it|they|the {thing}) {does_not} (fall out|drop out|get stuck|tangle|skip|clog|come loose|get hot|rub|dig in|smell|fade|shrink|scratch|stain|drain the battery|cost much|take up much room)": 0.5
  "(it|the {thing}) (hasn't|has not|has never|has not once) ({failed}|let me down|missed a beat|skipped|faded|torn|worn)( yet| so far| in a year||)": 0.5
  "(I|we) (never|have never|haven't|didn't) (lost|lose|dropped) (the signal|the connection|a call|any data)": 0.5
  "(it works|it paired|it installed|it runs|everything went) without (a hitch|a hiccup|any fuss|fail|a problem|issue)": 0.5
  "(I have |||)(no|zero) (gripes|quibbles|qualms|regrets|complaints|worries)( about the {thing}| with the {thing}||)": 0.5
  "(it is|it's|they are|the {thing} is) not (at all |too |that |||)(expensive|heavy|bulky|loud|noisy|pricey|complicated|hard to use|uncomfortable|tight)": 0.5
  "(it|they|the {thing}) (keeps|keep|kept) (falling out|dropping out|getting stuck|tangling|skipping|clogging|coming loose|freezing|crashing|slipping|beeping|disconnecting|turning off|restarting)": -0.55
  "(it|they|the {thing}) (always |constantly |often |||)(falls out|drops out|gets stuck|tangles|skips|clogs|comes loose|slips off|turns itself off|gets caught|pops out)( all the time| constantly| every few minutes| easily||)": -0.55
  "(it|they|the {thing}) {does_not} (stay in|stay put|stay closed|stay up|stay connected|pick up anything|cool|heat|drain|lock|flush|keep me warm|keep water out)": -0.55
  "(it|the {thing}) (barely|hardly|rarely|never|only sometimes) (works|fits|connects|picks anything up|responds|stays on|charges|holds)": -0.55
  "(it|the app|the update) (erased|wiped|lost|corrupted|ate) (all |)my (data|files|notes|progress|settings|playlists)": -0.55
  "(there is |there was |it has |||)no (air conditioning|lift|fridge|instructions|volume control|off switch|dark mode|apology|heating|window)": -0.55
superlatives:
  "(I |we |||)(couldn't|could not|can't|cannot|couldnt) be (happier|more pleased|more satisfied|more impressed|more thrilled|any happier)( with the {thing}| with it| with my purchase||)": 0.75
  "(I |we |you |||)(couldn't|could not|can't) (ask|have asked|have hoped|wish) for (more|anything better|a better {thing}|a nicer {thing}|better {things})": 0.75
  "(it|the {thing}|the {things}) (couldn't|could not) (be|have been) (easier|simpler|nicer|better|friendlier|cleaner|more {good})": 0.75
  "(I |we |||)(can't|cannot) (say enough good things about|praise|speak highly enough of|get enough of|stop using|imagine life without) (it|them|this place|the {thing})": 0.75
  "(you |||)(can't|cannot|won't) (beat|go wrong with|find better than|do better than) (it|this|the price|the {thing}|these)": 0.75
  "(I have |I've |we have |||)never (had|seen|owned|tasted|slept in|heard) (a better|a nicer|such a good|a more {good}) {thing}": 0.75
  "(it|they|this) (puts|put) (the others|my old one|pricier brands) to shame": 0.75
  "(it |they |||)(works|work|cleans|runs|fits|performs) like a (charm|dream|champ|pro)": 0.75
  "(it|the {thing}) (exceeded|surpassed|went beyond|lived up to) (my|our|all) (expectations|hopes)": 0.75
  "(I|we) (will|would|'ll) (definitely |certainly |||)(be back|return|come back|stay again|go again|buy again|order again|eat here again)": 0.75
  "(it is |they are |well |totally |||)worth (it|the price|the wait|the trip|the extra|every cent)": 0.75
  "(I |we |||)(couldn't|could not) be (unhappier|less impressed|more annoyed|more frustrated|less pleased|more let down)( with the {thing}| with it||)": -0.7
  "(it|the {thing}) (couldn't|could not) (be|have been) (worse|any worse|slower|ruder|more {bad})": -0.7
  "(the staff|they|the manager|support) (couldn't|could not) (care|have cared) less": -0.7
  "(I have |I've |we have |||)never (had|seen|owned|tasted) (a worse|such a {bad}|a more {bad}) {thing}": -0.7
  "(it|the {thing}) (leaves|left) (much|a great deal|something|a bit) to be desired": -0.7
  "(it|the {thing}) (fell short of|did not meet|didn't live up to|was below) (my expectations|the hype|the reviews)": -0.7
  "(I|we) (won't|will not|would not|will never|wouldn't) (be back|return|come back|stay again|go again|buy again|order again|eat here again|be returning)": -0.7
  "(don't|do not|dont|please don't) (waste|throw away) (your|any) (time|money|cash|time or money)( on this| here||)": -0.7
  "(don't|do not|dont|never) (buy|order|stay|eat|go|book)( this| here| these| it)": -0.7
  "(it is |they are |just |||)not worth (it|the price|the wait|the trip|the hassle|the trouble)": -0.7
  "(it|the {thing}) (is|was) (nothing special|nothing to shout about|so-so|meh|just ok|forgettable|underwhelming|hit or miss|average at best)": -0.3
