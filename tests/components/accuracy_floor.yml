# Model-written and model-labelled, apart from the training patterns, and never tuned on.
# Each line is a sentence and the aspects that it praises (+) or complains about (-).
campsite:
  seeds: {pitch: [pitch, ground, space], showers: [showers, toilets], staff: [staff, warden], noise: [noise, quiet], price: [price, cost]}
  sentences: |
    Our pitch was level and had plenty of room for the awning. => pitch+
    After one shower of rain the field turned into a swamp. => pitch-
    Hot water ran out by eight every morning. => showers-
    Whoever scrubs those washrooms deserves a medal, they were immaculate. => showers+
    The warden could not have been kinder when our van broke down. => staff+
    The woman at reception barked at us for arriving early. => staff-
    Traffic roars past all night long. => noise-
    Wonderfully peaceful once the sun goes down. => noise+
    Forty pounds a night is daylight robbery. => price-
    Very reasonable rates for high season. => price+
    Friendly owners, shame about the grubby loos. => staff+ showers-
    We came with two children and a spaniel. =>
    Spotless bathrooms and a really helpful team. => showers+ staff+
    Loud music from the next tent kept us awake until three. => noise-
    We will certainly come back next summer. =>
    Affordable, though the toilets were out of order twice. => price+ showers-
    The employees seemed bored and did not want to help. => staff-
    Nice flat grass and loads of space between tents. => pitch+
    We arrived on the Thursday and left after the weekend. =>
    Overpriced for such basic sanitation. => price- showers-
printer:
  seeds: {prints: [print quality, photos, text], ink: [ink, cartridge], setup: [setup, install], paper: [paper, tray, jam], speed: [speed, fast, slow]}
  sentences: |
    Pictures come out vivid and razor sharp. => prints+
    Every page has ugly streaks across the text. => prints-
    The toner ran dry after thirty pages. => ink-
    One set of cartridges has seen me through a whole year, which is great. => ink+
    Installation took five painless minutes. => setup+
    Getting the drivers installed was a nightmare. => setup-
    It chews up one sheet in five. => paper-
    Not a single jam in six months. => paper+
    Churns out a long report remarkably quickly. => speed+
    Painfully sluggish when doing both sides. => speed-
    Easy to set up but it gobbles ink. => setup+ ink-
    It sits on a shelf in my study. =>
    Beautiful photos, though it takes its time and is slow to wake. => prints+ speed-
    The feeder tray cracked on day two. => paper-
    Refills cost more than the machine itself, ridiculous. => ink-
    My daughter needed one for college. =>
    Configuring it was refreshingly simple. => setup+
    Really quick, and the text is crisp. => speed+ prints+
    Graphics look faded and blurry. => prints-
    Do yourself a favour and avoid this brand. =>
bistro:
  seeds: {food: [food, menu], drinks: [drinks, wine], service: [service, waiter], atmosphere: [atmosphere, decor], price: [price, expensive]}
  sentences: |
    The lamb shank fell off the bone and tasted divine. => food+
    My ravioli arrived lukewarm and gluey. => food-
    Their negroni is the best in town. => drinks+
    The beer was flat and warm. => drinks-
    Our waitress remembered every allergy without writing it down, brilliant. => service+
    We waved for twenty minutes before anyone took our order. => service-
    Candlelight and old jazz make it a lovely spot for a date. => atmosphere+
    The dining room is gloomy and badly needs paint. => atmosphere-
    Three courses for fifteen euros is a real bargain. => price+
    The bill was eye watering. => price-
    Superb mussels, surly staff. => food+ service-
    We went there after the theatre. =>
    Loved the tarte tatin and the charming room. => food+ atmosphere+
    The soup was so salty that I sent it back. => food-
    Great coffee but far too pricey. => drinks+ price-
    My brother chose the place. =>
    The host greeted us warmly and found us a table at once. => service+
    Soggy chips and rubbery calamari. => food-
    The paella was bursting with flavour. => food+
    The server rolled his eyes when we asked for water. => service-
bicycle:
  seeds: {brakes: [brakes, stopping], gears: [gears, shifting], comfort: [comfortable, saddle], weight: [weight, heavy, light], assembly: [assembly, instructions]}
  sentences: |
    Braking is strong even in the wet. => brakes+
    The front brake squeals and barely slows me down. => brakes-
    Gear changes are smooth and precise. => gears+
    The shifter skips whenever I climb. => gears-
    Sixty miles and no soreness at all, so comfy. => comfort+
    That seat is an instrument of torture. => comfort-
    So lightweight that I carry it upstairs with one hand. => weight+
    Far too heavy to lift onto the rack. => weight-
    Putting it together was a breeze. => assembly+
    The manual is useless and two bolts were missing. => assembly-
    Excellent brakes, clunky gears. => brakes+ gears-
    I ride to the station most mornings. =>
    Simple to assemble and pleasantly light. => assembly+ weight+
    The saddle gave me bruises. => comfort-
    I picked the green one. =>
    Assembling it took all afternoon and a lot of swearing. => assembly-
    Never a missed shift, the gearing is flawless. => gears+
    Comfortable enough, but the brakes are frighteningly weak. => comfort+ brakes-
    Best purchase I have made this year. =>
    Bulky and much heavier than advertised. => weight-
novel:
  seeds: {plot: [plot, story], characters: [characters, heroine], writing: [writing, style], pace: [pace, slow], price: [price, cost]}
  sentences: |
    The final twist left me speechless, so clever. => plot+
    The storyline is riddled with holes. => plot-
    I adored the grumpy old detective and his sidekick. => characters+
    The protagonist is whiny and impossible to like. => characters-
    Her prose is luminous. => writing+
    Clumsy sentences and typos on every page. => writing-
    Briskly paced from the first chapter, I loved that. => pace+
    The middle third crawls and drags. => pace-
    Good value at two dollars. => price+
    Too expensive for such a thin volume. => price-
    Gripping tale, cardboard characters. => plot+ characters-
    I read it on a train to Leeds. =>
    Beautifully written, with a hero you root for. => writing+ characters+
    I guessed the ending by page forty, how dull. => plot-
    This is the third in the series. =>
    The villain is wonderfully drawn. => characters+
    Badly edited and awkwardly phrased. => writing-
    A fine story spoiled by glacial pacing. => plot+ pace-
    My book club picked it for March. =>
    What an inventive, satisfying mystery. => plot+
gym:
  seeds: {equipment: [equipment, machines], classes: [classes, yoga], cleanliness: [clean, dirty], staff: [staff, trainer], price: [price, membership]}
  sentences: |
    Brand new treadmills and plenty of racks, excellent. => equipment+
    Half the machines have been broken since spring. => equipment-
    The pilates sessions are fantastic. => classes+
    Spin class keeps getting cancelled. => classes-
    Always sparkling and fresh smelling. => cleanliness+
    The floors are filthy and the lockers stink. => cleanliness-
    My coach is patient and really knows her stuff. => staff+
    The guy on the desk was rude to my wife. => staff-
    Cheapest in the area and no joining fee, great deal. => price+
    They have raised the fees twice this year, outrageous. => price-
    Great kit, but the changing room is disgusting and dirty. => equipment+ cleanliness-
    I go three times a week. =>
    Lovely instructors and very fair prices. => staff+ price+
    Mould is growing in the corners. => cleanliness-
    It is next to the supermarket. =>
    The rowing machine is rusty and wobbles. => equipment-
    Really fun zumba lessons. => classes+
    Tidy and hygienic, if a bit costly. => cleanliness+ price-
    I joined in January. =>
    Personnel are welcoming and attentive. => staff+
speaker:
  seeds: {sound: [sound, bass], battery: [battery, charge], connection: [bluetooth, pairing], build: [build, sturdy], support: [support, warranty]}
  sentences: |
    Voices come through rich and clear. => sound+
    Turn it up and everything distorts. => sound-
    It played through a whole weekend on one charge, impressive. => battery+
    Flat again after barely an hour of use, the battery is hopeless. => battery-
    My phone finds it instantly and stays connected. => connection+
    It disconnects if I walk into the kitchen. => connection-
    Feels solid and has survived two falls. => build+
    The grille came unglued within a week. => build-
    Customer care sent a replacement the next day, superb. => support+
    Three emails to the company and not one reply. => support-
    Punchy low end but pairing is a lottery. => sound+ connection-
    I keep it in the garage. =>
    Well constructed and the audio is gorgeous. => build+ sound+
    There is an irritating buzz at low volume. => sound-
    It was a present from my aunt. =>
    Recharging takes forever. => battery-
    Flimsy plastic that creaks in the hand. => build-
    Wireless range is outstanding. => connection+
    This one gets all five of my stars. =>
    They refused to honour the guarantee. => support-
job:
  seeds: {pay: [pay, salary], hours: [hours, overtime], managers: [manager, management], colleagues: [colleagues, team], office: [office, building]}
  sentences: |
    Earnings are well above the industry norm, very generous. => pay+
    No raise in four years and the wages are insulting. => pay-
    Flexible start times suit me perfectly. => hours+
    Fourteen hour days are expected and exhausting. => hours-
    My supervisor always has my back, she is wonderful. => managers+
    Senior leaders are clueless and arrogant. => managers-
    The people I work with are smart and kind. => colleagues+
    Coworkers will stab you in the back. => colleagues-
    Bright, modern premises with a lovely terrace. => office+
    The workspace is cramped and freezing. => office-
    Decent money, terrible bosses. => pay+ managers-
    I was there from 2019 to 2022. =>
    Supportive teammates and a beautiful office. => colleagues+ office+
    The bonus scheme is a con. => pay-
    I worked in the accounts department. =>
    Unpaid overtime every single week. => hours-
    Executives communicate openly and honestly. => managers+
    Nice team but the salary is poor. => colleagues+ pay-
    I would not apply again. =>
    Compensation is excellent. => pay+
ferry:
  seeds: {cabin: [cabin, bed], food: [food, restaurant], crew: [crew, staff], timing: [on time, delay], price: [price, ticket]}
  sentences: |
    Our berth was snug and we slept soundly in comfy bunks. => cabin+
    The mattress was lumpy and the room smelled of diesel. => cabin-
    A surprisingly tasty buffet. => food+
    Stale croissants and grey eggs for breakfast. => food-
    The stewards were cheerful and efficient. => crew+
    Deckhands shouted at everyone. => crew-
    Left and docked punctually, no complaints. => timing+
    We sailed four hours late with no explanation. => timing-
    Much cheaper than flying. => price+
    Fares have become extortionate. => price-
    Polite crew, inedible dinner. => crew+ food-
    We took the car across in August. =>
    Clean cabin and a good price. => cabin+ price+
    Delayed yet again on the way home. => timing-
    The crossing is to Santander. =>
    The fish and chips were delicious. => food+
    Pillows like bricks. => cabin-
    Helpful personnel, though tickets cost too much. => crew+ price-
    That was my last time, for sure. =>
    Right on time both ways, great. => timing+
jacket:
  seeds: {fit: [fit, size], warmth: [warm, cold], fabric: [fabric, material], look: [look, style], delivery: [delivery, shipping]}
  sentences: |
    The medium fits me like a glove. => fit+
    Sleeves are far too short and it is tight across the back. => fit-
    Toasty even at ten below. => warmth+
    The wind goes straight through and I was freezing. => warmth-
    Lovely thick wool, soft to the touch. => fabric+
    The polyester feels scratchy and cheap. => fabric-
    Very smart, I get compliments all the time. => look+
    Frumpy and shapeless in real life. => look-
    Turned up two days early, well packed. => delivery+
    The courier lost it and I waited a month. => delivery-
    Stylish but it runs very small. => look+ fit-
    I wear it to walk the dog. =>
    Nice and warm, and it arrived quickly. => warmth+ delivery+
    The cloth started bobbling after one wash. => fabric-
    I ordered it for my father. =>
    Way too baggy around the waist. => fit-
    Gorgeous colour and an elegant cut. => look+
    Quality material, slow postage. => fabric+ delivery-
    I would tell anyone to go for it. =>
    Keeps me cosy all winter. => warmth+
