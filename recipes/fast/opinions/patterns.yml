# Model-written. Clauses are made by filling a pattern's slots at random. They show the small
# models what reviews hold too thinly: negation, lists without verbs, plain statements of fact.
slots:
  thing: screen, cable, charger, remote, keyboard, mouse, motor, handle, fabric, leather, sole, button, speaker, microphone, camera, picture, display, case, cover, frame, blade, filter, hose, brush, pump, fan, lamp, door, wheel, seat, cushion, pocket, buckle, clasp, stitching, finish, design, quality, build, packaging, delivery, setup, software, app, interface, menu, manual, connection, signal, range, volume, treble, audio, suction, grip, size, colour, taste, smell, texture, coffee, breakfast, food, room, bed, bathroom, pool, lobby, view, service, reception, wifi, parking, value, cost, warranty, support, seller, waiter, battery life, sound quality, customer care, noise cancelling, air conditioning, touch screen, charging, comfort, padding, lining, heel, nozzle, knob, switch, latch, plug, stand, tray, cap, lens, mattress, toilet, elevator, host, area, hotel, product
  things: keys, buttons, cables, speakers, earbuds, straps, seams, laces, shoes, boots, wheels, pockets, colours, instructions, controls, rooms, beds, towels, pillows, drinks, portions, prices, employees, materials, attachments, updates, highs, vocals, pads, batteries
  good: good, great, nice, excellent, amazing, awesome, fantastic, superb, wonderful, perfect, brilliant, beautiful, lovely, comfortable, comfy, sturdy, solid, reliable, durable, clear, crisp, clean, friendly, helpful, fast, quick, easy, smooth, responsive, accurate, tasty, delicious, spacious, convenient, impressive, pleasant, stylish, affordable, reasonable, decent, stunning, outstanding, terrific, well made, intuitive, stable, useful, handy, splendid, top notch, rich, spotless, polite, secure, fair, quiet, deep, strong, soft, bright, sharp, superior, super, cool, fine, gorgeous, roomy, cosy, fresh, punchy, sleek, prompt, speedy, generous, powerful, tidy, elegant, flawless, snug, attentive, robust
  bad: bad, poor, terrible, horrible, dreadful, lousy, useless, disappointing, uncomfortable, flimsy, fragile, unreliable, muddy, tinny, muffled, dirty, filthy, rude, unhelpful, slow, sluggish, difficult, confusing, noisy, weak, ugly, cramped, overpriced, expensive, faulty, defective, broken, wobbly, buggy, annoying, painful, stale, bland, smelly, shoddy, awful, pathetic, mediocre, clunky, scratchy, blurry, unstable, rubbish, shabby, leaky, rusty, pricey, patchy, crappy, harsh, awkward, loose, stiff, steep, dull, dated, worn, sticky, rough, dim, grainy, laggy, squeaky, lumpy, dusty, mouldy, greasy, soggy, sloppy, brittle, bulky, outrageous, feeble
  problem: problem, issue, complaint, fault, defect, glitch, hassle, regret, delay, leak, error, crash, dropout, scratch, concern
  nuisance: trouble, lag, static, distortion, discomfort, pain, hassle, damage, difficulty, wobble, hiss, rust, fuss, interference, crackling
  fail: break, leak, crash, freeze, hurt, rattle, slip, overheat, lag, disconnect, fall off, fall apart, crack, wobble, pinch, rust, disappoint, fail, jam, cut out, tear, squeak, stink
  fails: breaks, leaks, crashes, freezes, hurts, rattles, slips, overheats, lags, disconnects, falls off, cracks, wobbles, pinches, jams, cuts out, squeaks, sticks, drips, dies, stinks, flickers, crackles, drains quickly
  failed: broke, leaked, crashed, froze, snapped, cracked, ripped, tore, split, died, failed, jammed, rusted, melted, shattered, fell off, came off, came loose, fell apart, stopped working, gave out, wore out, peeled off, bent, quit, frayed, burned out
  work: work, last, fit, connect, charge, close, stay on, hold up, turn on, pair, load, help, respond, seal, work properly, work well
  working: working, charging, connecting, responding, closing, draining properly, loading, running, heating, cleaned, fixed
  snubbed: ignored, overcharged, misled, insulted, cheated, hung up on, lied to, refused to help, never answered, never got back to, brushed off, stonewalled, never replied to, yelled at
  like: like, love, enjoy, adore, recommend, appreciate, trust
  hate: hate, dislike, regret, detest
  very: very, really, so, quite, pretty, extremely, super, just, rather, absolutely
  that: that, so, too, very, really, all that, at all
  is_not: is not, isn't, isn’t, isnt, isn t, was not, wasn't, wasnt, wasn t, ain't, is never, is certainly not
  are_not: are not, aren't, arent, aren t, were not, weren't, werent, weren t
  does_not: does not, doesn't, doesn’t, doesnt, doesn t, did not, didn't, didnt, didn t, won't, wont, won t, will not, would not, wouldn't, wouldn t
  do_not: do not, don't, don’t, dont, don t, did not, didn't, didn t, can't, cannot, can t, couldn't, couldn t
  is: is, was, is, feels, seems, looks
  the: the, the, the, this, its, my, our
  it: it, this, this one, they, these, one, them, a pair, the set
  got: bought, ordered, got, purchased, picked, received, use, wear, chose, booked, took, brought, keep, carry, needed
  purpose: for work, for my son, for my wife, for my office, for school, for the gym, for a trip, for my mother, for travel, for running, for my daughter, for my kitchen, for our holiday, for my laptop, for a wedding, for my husband, for calls, for my car, for college, for hiking, for business, for the train, on the bus, to the office, at home, as a gift, as a spare, in March, last week, two months ago, on Monday, in black, online, every day, at my desk, for the weekend, for my dad, for my morning walk, for my flight
  sided: cheap, tiny, thin, hard, short, long, big, small, low, high, large, heavy, light, old, new, free, loud, tight, modern, huge
  acts: charges, pairs, connects, starts, loads, cleans, dries, heats up, installs, syncs, responds, folds, opens, ships
  well: quickly, fast, well, easily, instantly, perfectly, smoothly, nicely, right away
  badly: slowly, badly, poorly, erratically, only sometimes, with difficulty
  helped: sorted it out, fixed it, solved my problem, replaced it, answered, got back to me, helped me, took care of it, sent a new one
  owner: my, my, our, the, his, her, my daily, my new, my weekly, my son's
  use: journey, drive, workouts, travels, job, studies, flights, walks, train rides, garden, trips, shifts, lessons, runs
  place: school, the gym, the office, the beach, college, the park, my desk, class, the shop
  few: two, three, five, ten, a few, 2, 4, 5, 10, a couple of
  stretch: minutes, blocks, steps, minutes' walk, stops, min walk, minute walk
  sight: the station, the beach, the metro, the centre, the shops, the old town, the train station, the main square, the airport, downtown, the bus stop
  hosts: the staff, they, the owners, our host, the team, reception
  stock: battery, charge, battery life, a charge, power, ink, refill, bottle, batteries, it
  lasts: lasts, lasts, last, lasted, goes, runs, holds up
  long: all day, for days, a long time, ages, forever, all week, for weeks, the whole day, really long, for years, for hours and hours
  plain: black, white, blue, grey, round, made of steel, on the left, on the back, in the box, on the second floor, two metres long, included, at the top, rectangular, sold separately, underneath
  zero: no, zero, absolutely no, not one, never any, hardly any, no more
  asset: battery life, range, warranty, runtime, lifespan, standby time, battery backup, reach
  chore: wait, queue, line, delay, walk, wait time, charging time, loading time, lag, hold time
  space: room, bathroom, shower, bed, pool, portion, closet, balcony, lift, parking space, gym
  too_small: tiny, cramped, poky, minuscule, narrow, undersized
  ample: huge, large, big, roomy, generous, spacious
  ages: for weeks, for ages, for an hour, for days, forever, over an hour, for 40 minutes
  stalled: kept me waiting, kept us waiting, left me on hold, made us wait, put me on hold, gave me the runaround, left us waiting
  excelled: went above and beyond, went the extra mile, went out of their way, bent over backwards, made us feel at home, took great care of us
  unbeaten: hard to beat, tough to beat, second to none, to die for, hard to fault, out of this world, spot on, top of the line, a steal
  cheer: great, wonderful, brilliant, fantastic, perfect, lovely, marvellous, terrific, awesome, super, oh good, oh joy, oh wonderful, just great, just perfect, how nice, well done, nice one, yay, great job, what a surprise, thanks a bunch, excellent, amazing, splendid
  rival: my old one, my previous one, my last one, the old model, the earlier version, the first generation, my old set, our former provider, the one I had before, the pair I owned before, my ten year old one, their competitor, the competition, the other brand, other companies, every other brand, the cheaper one, a cheap knockoff, my friend's one, the place next door, our usual place, the one it replaced, my last pair, my old ones, last year's model, my Samsung, my old Bosch, the Philips I returned
  desirable: affordable, reliable, frequent, accessible, flexible, comfortable, friendly, helpful, modern, secure, efficient, transparent, convenient, varied, consistent, responsive, durable, healthy, attractive, spacious
  better: better, cheaper, safer, cleaner, faster, quieter, bigger, easier, nicer, clearer, simpler, fairer, longer, friendlier, stronger, smoother, improved, healthier, quicker, brighter
  amenity: childcare, libraries, street lighting, pavements, schools, jobs, rents, flats, parking, recycling, swimming pools, youth clubs, benches, footpaths, ferries, clinics, opening hours, training, lunches, desks, meetings, lockers, toilets, seating, signage, lessons, markets, events, wifi, tutorials, shops, roads, crossings, gardens, sports pitches, care for the elderly
  dependant: dog, cat, puppy, kitten, parrot, horse, spaniel, son, daughter, baby, mother, father, grandmother, husband, wife, neighbour
  fell_ill: fell ill, got sick, passed out, keeled over, had a stroke, was injured, broke a leg, was run over, needed surgery, was diagnosed with a tumour, started vomiting, went missing, died, passed away, had an accident, was in terrible pain, was taken to hospital, could not stand up, was badly bitten, developed an infection
  misfortune: my cat got very sick, our puppy swallowed a sock, my dog was hit by a car, our horse went lame, my rabbit stopped eating, our old dog had a seizure, my mother died, we had a death in the family, my grandfather had a stroke, my wife was rushed to hospital, my son broke his arm, I fell down the stairs, I twisted my ankle, I hurt my back, I had a heart attack, I came down with flu, I had emergency surgery, my husband fainted, our daughter had a high fever, I was in a bad accident, I was made redundant, I went through a divorce, my wallet was stolen, I lost my keys, our house was burgled, a storm took our roof off, a pipe burst in our kitchen, a tree fell on our shed, I dropped my phone in the lake, I forgot my password, I overslept, I got a flat tyre, my brother passed away suddenly, we lost everything in a fire, I had a terrible week at work, my partner was diagnosed with cancer, my knee gave out, I was stuck in bed for a month, our baby was up crying all night, I stupidly left my bag at home
  happy: 👍, 😍, ❤️, 😊, :), 👌, 😁, 🙂, :-), 🥰, 💯, 😀
  angry: 👎, 😡, 😞, :(, 😠, 😢, 🤬, 😤, :-(, 💔, 😭, 🙁

# Each pattern has its polarity. Those under "phrases" have no verb, and are also run into lists.
phrases:
  "{good} {thing}": 0.65
  "{good} {things}": 0.65
  "{very} {good} {thing}": 0.75
  "{bad} {thing}": -0.65
  "{bad} {things}": -0.65
  "{very} {bad} {thing}": -0.75
  "{thing} {very} {good}": 0.7
  "{thing} {very} {bad}": -0.7
  "no {problem}s": 0.45
  "a {good}, {good} {thing}": 0.7
  "no {nuisance}": 0.45
  "no {thing} {problem}s": 0.45
  "short {asset}": -0.55
  "long {asset}": 0.55
  "long {chore}": -0.5
  "{too_small} {space}": -0.5
  "{ample} {space}": 0.5
# These are only run into lists, since their polarity depends on the thing.
unscored: ["{sided} {thing}", "{sided} {things}", "{sided}, {good} {things}", "{bad}, {bad} {thing}"]
clauses:
  "{the} {thing} {is} {good}": 0.65
  "{the} {thing} {is} {bad}": -0.65
  "the {things} are {very} {good}": 0.75
  "the {things} are {very} {bad}": -0.75
  "the {thing} and the {thing} are {good}": 0.7
  "both {thing} and {thing} were {bad}": -0.7
  "{the} {thing} {is_not} {good}": -0.55
  "{the} {thing} {is_not} {that} {good}": -0.45
  "{the} {thing} {is_not} {bad}": 0.3
  "{the} {thing} {is_not} {that} {bad}": 0.25
  "{the} {thing} {is_not} {bad} at all": 0.45
  "the {things} {are_not} {good}": -0.55
  "the {things} {are_not} {bad}": 0.3
  "{thing} not {bad}": 0.3
  "not a {bad} {thing}": 0.35
  "not a {good} {thing}": -0.55
  "I {do_not} think the {thing} is {good}": -0.5
  "I {do_not} find the {thing} {bad}": 0.3
  "the {thing} is far from {good}": -0.55
  "the {thing} should be more {good}": -0.35
  "I wish the {thing} were {good}": -0.4
  "I expected a {good} {thing}": -0.2
  "the {thing} could be better": -0.35
  "the {thing} couldn't be better": 0.8
  "I {like} the {thing}": 0.65
  "{like} the {things}": 0.65
  "I {hate} the {thing}": -0.7
  "I {do_not} {like} the {thing}": -0.55
  "I {do_not} {hate} the {thing}": 0.25
  "I {do_not} fault the {thing}": 0.55
  "{do_not} complain about the {thing}": 0.45
  "no {problem}s with the {thing}": 0.45
  "{zero} {nuisance} with the {thing}": 0.5
  "{zero} {problem}s with the {things}": 0.45
  "I have had {zero} {nuisance}": 0.5
  "the {asset} is {very} short": -0.55
  "the {asset} is {very} long": 0.55
  "the {space} was {too_small}": -0.5
  "{hosts} {stalled} {ages}": -0.65
  "support {stalled}": -0.6
  "{hosts} {excelled}": 0.75
  "the {thing} is {unbeaten}": 0.7
  "{unbeaten} for the money": 0.7
  "zero {thing} {problem}s so far": 0.5
  "no {thing} {nuisance} at all": 0.5
  "never had a {problem} with the {thing}": 0.5
  "I haven't had any {thing} {problem}s": 0.45
  "I {do_not} notice any {nuisance}": 0.4
  "not a single {problem} with the {thing}": 0.55
  "nothing wrong with the {thing}": 0.4
  "the {thing} works without {nuisance}": 0.55
  "{thing} {problem}s": -0.5
  "constant {thing} {nuisance}": -0.65
  "I had {problem}s with the {thing}": -0.55
  "there is some {nuisance}": -0.4
  "nothing but {nuisance} with the {thing}": -0.75
  "{the} {thing} {fails}": -0.6
  "{the} {thing} {failed}": -0.65
  "one of the {things} {failed} after a week": -0.7
  "the {things} {fail}": -0.55
  "{the} {thing} {does_not} {fail}": 0.4
  "{the} {thing} never {fails}": 0.5
  "{the} {thing} has never {failed}": 0.45
  "{the} {thing} {does_not} {work}": -0.65
  "{the} {thing} {is_not} {working}": -0.65
  "the seller {snubbed} me": -0.7
  "support {snubbed} us": -0.7
  "they {snubbed} me": -0.65
  "only {few} {stretch} to {sight}": 0.4
  "it is just {few} {stretch} from {sight}": 0.4
  "the hotel is {few} {stretch} from {sight}": 0.15
  "not far from {sight}": 0.3
  "a long way from {sight}": -0.35
  "{hosts} {do_not} have been more {good}": 0.75
  "{hosts} could not do enough for us": 0.75
  "I couldn't ask for a better {thing}": 0.8
  "there is no {nuisance} at the {thing}": 0.4
  "the {stock} {lasts} {long}": 0.6
  "the {stock} only {lasts} {few} hours": -0.5
  "the {stock} barely {lasts} a day": -0.5
  "the {stock} {does_not} last {long}": -0.55
  "the {thing} has room for improvement": -0.35
  "the biggest {problem} is the {thing}": -0.55
  "it is a {sided}, {good} {thing}": 0.55
  "they have {good}, {good} {things}": 0.7
  "the {thing} feels cheap": -0.55
  "{the} {thing} is too {sided}": -0.5
  "{the} {thing} is not {sided} enough": -0.45
  "it {acts} {well}": 0.55
  "{the} {thing} {acts} {badly}": -0.5
  "support {helped} {well}": 0.65
  "the {thing} {failed}": -0.65
  "the {thing} {fails}": -0.6
  "I {got} {it} for my {use}": 0.0
  "{got} {it} for {owner} {use}": 0.0
  "I {got} {it} to {place}": 0.0
  "I {got} {it} {purpose}": 0.0
  "we {got} {it} {purpose}": 0.0
  "{got} the {thing} {purpose}": 0.0
  "the {thing} is {plain}": 0.0
  "{thing} {happy}": 0.55
  "{thing} {angry}": -0.55
