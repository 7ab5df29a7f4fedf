# Model-written and model-labelled. The labelled corpora hold about a hundred aspects; these add
# more, so that the model learns to follow seeds that it has not met.
# An aspect is "words that name it / things that belong to it / praise / complaints". The last two
# do not name it. `product` is what is reviewed, which is no aspect.
cars:
  product: car, vehicle, truck, suv, sedan, van
  engine: engine, performance, power / acceleration, motor, turbo, torque, horsepower, transmission, gearbox / pulls hard uphill, it is quick off the line / it stalls at junctions, struggles to overtake
  fuel: fuel, mileage, economy / gas mileage, mpg, consumption, range, tank / sips petrol, I rarely fill up / it guzzles gas, drinks diesel
  ride: ride, handling, driving / steering, suspension, brakes, cornering, tires / glides over potholes, grips the road / you feel every bump, it wallows in bends
  interior: interior, cabin, seats / upholstery, dashboard, headroom, trunk, cup holders, back seat / three adults sit with ease / my knees hit the dash
  technology: technology, infotainment, electronics / touchscreen, navigation, stereo, bluetooth, backup camera / my phone pairs at once / the map freezes
  reliability: reliability, repairs, reliable / maintenance, dependability, build quality / never let me down, still going strong after years / it left me stranded, in the shop every month, broke down twice
  dealer: dealer, service, sales / salesman, dealership, mechanic, showroom, warranty / they never pressured us / they lied about the paperwork
airlines:
  product: airline, flight, trip, carrier, journey, plane
  seats: seat, comfort, legroom / recline, armrest, seat pitch, cushion, headrest / I could stretch out / we were packed like sardines, my knees were jammed
  crew: crew, staff, service / flight attendants, stewardess, captain, purser, gate agent / she checked on us often / nobody answered the call bell, they snapped at passengers
  food: food, meal, drinks / sandwich, pasta, snacks, wine, coffee, catering, dinner, rolls, yogurt, chicken, omelet, biscuits / we were well fed / we got nothing to eat
  punctuality: delay, on time, punctuality / departure time, timekeeping, schedule, connection / we landed early, left right on schedule / we left three hours late, it was cancelled without notice, we sat on the tarmac for ages
  baggage: baggage, luggage, bags / suitcase, baggage claim, carousel, allowance / our cases came out first / they lost my case, my backpack went to another city
  entertainment: entertainment, movies, screen / films, headphones, tv shows, wifi, games / plenty to watch / nothing to watch
  price: price, fare, value / ticket price, fees, cost, surcharge / a steal, cheaper than the train / they charge for everything, a rip off
employers:
  product: company, job, employer, place to work, firm, workplace
  pay: pay, salary, compensation / wages, bonus, raises, commission, paycheck, hourly rate / you earn well here / we are underpaid, barely above minimum wage
  benefits: benefits, perks, insurance / pension, health plan, dental, paid leave, holidays, discount, free lunch / they match your savings / no sick days
  balance: hours, work life balance, schedule / shifts, overtime, flexibility, rota / I am home for dinner every night / you work every weekend, I never saw my family
  management: management, manager, leadership / boss, supervisor, executives, ceo, directors, team lead / they listen to us / they micromanage everything, decisions come with no explanation
  colleagues: colleagues, team, people / coworkers, teammates, peers, culture / everyone helps each other / full of gossip and cliques
  career: career, growth, promotion / advancement, opportunities, training, progression, mentoring / I learned a lot and moved up / a dead end job, no way to move up
games:
  product: game, title, sequel, shooter, rpg
  gameplay: gameplay, mechanics, fun / combat, puzzles, quests, boss fights, crafting, level design / I could not stop playing / it gets repetitive, a tedious grind
  story: story, plot, characters / narrative, dialogue, ending, lore, protagonist / the finale made me cry / I did not care about anyone in it
  graphics: graphics, visuals, art / textures, animations, lighting, scenery, models / looks stunning / looks ten years old
  audio: music, sound, audio / soundtrack, score, voice acting, effects / I still hum the tunes / I played it muted
  stability: bugs, performance, crashes / frame rate, optimization, loading times, fps / runs smoothly on my old pc / it crashes to desktop, stutters constantly, full of glitches
  online: multiplayer, online, servers / matchmaking, lobbies, netcode, community, ranked mode / I find a match in seconds / full of cheaters, I keep getting disconnected
  price: price, money, cost / microtransactions, dlc, season pass, value / worth every penny / a cash grab, pay to win
apps:
  product: app, application, software, program, tool
  usability: interface, easy to use, design / layout, menus, navigation, ui, dark theme, icons / even my gran can use it / I cannot find anything, too many taps
  stability: crashes, bugs, stability / reliability, performance, loading speed / it never freezes / it closes by itself, stuck on a blank page, keeps freezing
  account: login, account, password / sign in, verification, authentication, registration / I was signed up in a minute / I am locked out, the code never arrives
  ads: ads, advertising, popups / adverts, commercials, banners / nothing interrupts you / a video interrupts every minute
  notifications: notifications, alerts, reminders / push messages, badges, alarms / it always warns me in time / it pings me all night
  sync: sync, backup, cloud / export, import, integration, storage / my notes show up on every device / it lost all my data
  price: price, subscription, cost / premium plan, billing, pricing, fee, trial / free for what I need / everything is behind a paywall, I was charged twice
  support: support, customer service, help / helpdesk, developers, live chat, documentation / they replied within an hour / my ticket was never answered
clinics:
  product: clinic, hospital, practice, visit, surgery
  doctors: doctor, physician, treatment / surgeon, dentist, specialist, diagnosis, consultation, therapist / she explained every option, he found the cause at once / he dismissed my symptoms, I was misdiagnosed
  staff: staff, nurses, reception / receptionist, hygienist, front desk, assistant, midwife / they put me at ease / they were curt with my mother
  waiting: wait, waiting time, appointment / queue, scheduling, booking, availability / I was seen right away / I sat for two hours, the next slot was in three months
  premises: facility, clean, building / ward, waiting room, equipment, toilets, parking / everything was spotless / there was dirt on the floor
  billing: bill, cost, insurance / charges, copay, invoice, fees, prices / no hidden extras / they overcharged me
banks:
  product: bank, insurer, company, provider, account
  fees: fees, charges, cost / interest rate, commission, exchange rate, premium / it costs me nothing / they took money for nothing
  service: service, support, staff / adviser, teller, call centre, agent, helpline / she sorted it in one call / I was on hold for an hour, passed from person to person
  online: app, website, online banking / portal, mobile app, login page / I do it all from my phone / the site is always down
  payments: transfer, payment, card / withdrawal, deposit, direct debit, transactions, atm / the money arrived at once / my funds were frozen, it was declined for no reason
  claims: claim, application, approval / loan, mortgage, paperwork, payout / approved the same day / rejected with no explanation
beauty:
  product: cream, shampoo, lotion, product, serum, lipstick
  scent: scent, smell, fragrance / perfume, aroma, odor / smells like fresh roses / it reeks of chemicals, stinks
  texture: texture, consistency, feel / formula, lather, thickness / absorbs quickly, goes on smoothly / greasy and sticky, too runny
  results: results, effective, works / coverage, hydration, effect, hold / my wrinkles have faded, cleared my acne / it made no difference, wears off by noon
  skin: irritation, sensitive skin, reaction / gentleness, side effects / it never stings / gave me a rash, it burned my face, I broke out
  packaging: packaging, bottle, container / pump, tube, jar, cap, applicator, dispenser / it travels without spilling / it leaked in my bag
  price: price, value, expensive / cost, price tag / costs less than the big brands / too dear for so little
appliances:
  product: blender, vacuum, kettle, machine, appliance, mixer, fridge
  performance: performance, power, results / suction, heating, blending, motor, cooling / it crushes ice with ease, picks up everything / leaves lumps, it barely gets warm
  noise: noise, loud, quiet / noise level, volume, hum / you can hardly hear it / sounds like a jet engine, it wakes the baby
  cleaning: cleaning, maintenance, wash / cleanup, filter, drip tray, descaling / rinses off in seconds / food gets stuck in every corner
  controls: controls, easy to use, settings / buttons, dial, timer, display, manual, instructions / I worked it out at once / I needed a video to turn it on
  durability: durability, quality, broke / construction, materials, workmanship, handle, blade / built like a tank, still like new after years / it died after a month, started to rust, fell apart
  size: size, weight, space / capacity, footprint, dimensions / fits in a drawer / takes up the whole counter, weighs a ton
  delivery: delivery, shipping, arrived / courier, packaging, parcel, tracking / it came a day early / the box was crushed, it took a month to get here
gadgets:
  product: headset, headphones, earbuds, device, gadget, tablet, smartwatch, unit
  sound: sound, audio, sound quality / bass, mids, highs, vocals, volume, soundstage, clarity, speakers / music comes alive, I hear every instrument / tinny and muffled, there is a constant hiss
  battery: battery, charge, power / battery life, charging, runtime, standby time, charger / lasts all week, goes for days / dies within an hour, it drains overnight
  comfort: comfort, fit, comfortable / padding, ear tips, headband, cushions / I forget I am wearing them / they hurt after ten minutes, they keep falling out
  connection: connection, bluetooth, wireless / pairing, range, signal, wifi / pairs instantly / it keeps cutting out, drops every few minutes
  build: build, durability, quality / cable, casing, plastic, clasp, buckle, cover, wire, joint / survived many drops / snapped in a week, it stopped working
  picture: picture, screen, display / colors, contrast, resolution, brightness, image / razor sharp from any angle / blurry and washed out
  service: support, customer service, warranty / seller, helpline, returns, rep / they sent a new one free / they refused a refund
  price: price, value, cost / price tag, deal / a bargain, worth every cent / overpriced, not worth the money
furniture:
  product: sofa, chair, desk, table, bookcase, couch
  assembly: assembly, instructions, setup / screws, manual, hardware, diagrams / went together in ten minutes / the holes did not line up, parts were missing
  comfort: comfort, comfortable, support / cushions, firmness, mattress, padding, backrest / I sleep like a baby / I wake with a sore back
  sturdiness: sturdy, quality, durability / frame, legs, wood, joints, drawers / rock solid / it wobbles, it sagged within weeks
  look: look, color, design / finish, style, appearance, shade / guests keep admiring it / nothing like the photo
films:
  product: movie, film, show, watch, series
  acting: acting, cast, actors / performances, lead actress, actor, chemistry / she steals every scene / he is wooden throughout
  story: story, plot, script / screenplay, ending, dialogue, twist, storyline / kept me guessing / it made no sense, utterly predictable
  visuals: visuals, effects, cinematography / camera work, cgi, costumes, scenery, animation / every shot is a painting / the monsters look fake
  music: music, soundtrack, score / songs, theme, singing / the tunes stay with you / the orchestra drowns everything
  pacing: pacing, length, slow / pace, running time, editing / the time flew by / it drags on, an hour too long
attractions:
  product: park, museum, zoo, day out, attraction, visit
  crowds: crowds, queue, wait / lines, waiting times, queues / we walked straight on / we stood for two hours, far too packed
  things to do: rides, exhibits, attractions / roller coaster, shows, displays, tour, parade, galleries / so much to see / half of it was closed
  staff: staff, guide, service / attendants, employees, instructor, driver, trainers / he knew everything and made us laugh / they shouted at the kids
  food: food, restaurants, snacks / burgers, ice cream, cafe, fries, pizza, hot dogs, churros, popcorn, pretzels, cakes, pastries / we ate very well / nothing edible
  facilities: facilities, toilets, parking / restrooms, lockers, showers, signs, benches, changing rooms / easy with a wheelchair / nowhere to sit
  price: price, tickets, cost / admission, entrance fee, membership / cheap for a whole day / it cost a fortune
shops:
  product: shop, store, retailer, company, seller
  delivery: delivery, shipping, dispatch / courier, driver, tracking, postage / came the next day / it never turned up, left in the rain
  returns: returns, refund, exchange / return policy, cancellation, replacement / I got my money back at once / still waiting for my money
  range: selection, range, stock / choice, variety, assortment / they have everything / always sold out
  ordering: website, ordering, checkout / search, basket, payment page, site / it took two clicks / the page kept timing out
  staff: staff, service, support / cashier, assistant, manager, technician, engineer / she went out of her way / nobody would help me
homes:
  product: apartment, flat, complex, place to live, house
  upkeep: maintenance, repairs, upkeep / plumber, handyman, plumbing, heating / they fix things the same day / the leak went unfixed for months
  management: management, landlord, office / property manager, leasing agent, owner / they always call back / they kept my deposit
  noise: noise, quiet, neighbors / soundproofing, walls / so peaceful at night / you hear every footstep
  pests: pests, cleanliness, clean / hygiene, trash collection / never saw a bug / roaches everywhere, mould on the ceiling
  internet: internet, wifi, connection / broadband, download speed, router, coverage / streams without buffering / it goes down every evening
pets and toys:
  product: toy, gift, puzzle, ball, doll
  enjoyment: fun, enjoy, play / play value, entertainment / kept him busy for hours / she lost interest in minutes
  safety: safety, safe, hazard / edges, small parts / nothing to choke on / it cut his finger
  durability: durable, quality, sturdy / stitching, rubber, wheels, stuffing / it survives his chewing / destroyed in a day
dining:
  product: restaurant, place, spot, diner, bistro, joint
  food: food, dish, menu, meal / steak, noodles, tacos, sushi, curry, risotto, ramen, lasagna, falafel, oysters, pancakes, cheesecake, burrito, gnocchi, brisket, scallops, tiramisu, kebab, crepes, wontons, nachos, lobster, squid, duck, veal, ribs, wings, omelette, bagels, muffins, brownies, gelato, pies, sausages, chowder, stew, tofu, lentils, samosas, quiche, crab cakes, salmon, trout, clams, cookies, donuts, pudding, spring rolls, enchiladas, naan, hummus, asparagus, mushrooms, fritters, skewers, sliders, tempura, pho, bruschetta, scones, toast / melts in your mouth, cooked to perfection / came out cold, raw in the middle
  drinks: drinks, bar, beverages / cocktails, margarita, latte, espresso, merlot, ale, smoothie, lemonade, sake, mojito, martini, sangria, cider, whisky, cappuccino, chai, milkshake, lager, prosecco, juice / they pour generously / watered down
  service: service, staff, server / waitress, hostess, bartender, manager, busboy / our glasses were never empty / we were ignored for half an hour
  atmosphere: atmosphere, ambience, decor / lighting, patio, vibe, interior, playlist, seating / cosy and romantic / feels like a canteen
telecoms:
  product: provider, company, operator, plan
  coverage: signal, coverage, reception / network, bars, roaming / full strength even in the hills / calls drop all the time, nothing indoors
  speed: speed, slow, fast / bandwidth, download rate, latency, upload / films stream without a pause / pages take minutes to open
  billing: bill, price, charges / invoice, tariff, monthly fee, direct debit / cheaper than my last provider / they billed me twice, it goes up every year
  contract: contract, cancel, terms / notice period, renewal, small print / I could leave whenever I liked / they make it impossible to leave
  installation: installation, setup, engineer / activation, technician, appointment / we were online within the hour / nobody turned up to connect us
  support: support, customer service, helpline / call centre, agent, chat / she solved it on the first call / I was cut off three times
cameras:
  product: camera, camcorder, dslr, model
  pictures: pictures, image quality, photos / sharpness, colors, sensor, low light shots, jpegs / portraits look stunning / everything comes out grainy
  lens: lens, zoom, focus / autofocus, optics, aperture, macro / it locks on instantly / it hunts in dim rooms
  video: video, recording, footage / movie mode, stabilization, frame rate / my clips look professional / clips are shaky
  handling: handling, size, weight / grip, body, ergonomics / it slips into a pocket / my wrist aches from holding it
  menus: menus, controls, easy to use / dials, buttons, settings, interface / everything is where you expect / simple things take ten presses
  battery: battery, charge, power / battery life, charger / it shoots all day / flat after fifty shots
tools:
  product: drill, tool, saw, sander, kit
  power: power, torque, strong / motor, speed, cutting, drilling / it goes through oak like butter / it bogs down in plywood
  accuracy: accuracy, precise, measure / calibration, alignment, readings, scale / dead on every time / it is off by a mile, it drifts
  durability: durable, quality, sturdy / housing, steel, chuck, switch, welds / takes a beating daily / it bent on first use
  handling: comfortable, weight, grip / handle, balance, trigger / I can use it one handed / it gives me blisters
  accessories: accessories, case, included / bits, blades, attachments, adapters / it comes with all you need / you must buy everything separately
transport:
  product: bus, train, taxi, ride, trip, line
  driver: driver, staff, crew / conductor, chauffeur, inspector / he helped with our bags / he was texting at the wheel
  punctuality: late, on time, delay / timetable, pickup time, frequency / it came on the dot / we waited forty minutes at the stop
  cleanliness: clean, dirty, smell / hygiene, litter / spotless inside / gum on every seat
  safety: safety, safe, dangerous / security, seatbelts, policing / I never felt at risk / I feared for my life, I was robbed, my friend was attacked
  fares: fare, price, ticket / cost, surge pricing, pass / cheapest way to travel, anyone can afford it / I could not afford it again
# Common seeds that also have other senses, which the idioms of constructions.yml use.
everyday:
  product: product, thing, place, company
  price: price, cost, expensive, value, money / price tag, fee, pricing / a bargain / it is overpriced
  battery: battery, charge, power / charging, battery life, charger / it runs for days / it is flat by noon
  sound: sound, audio, volume / bass, treble, tone / music is crisp / music crackles
  fit: fit, size, comfortable / sizing, fitting, length / they hug my feet / they pinch
  service: support, service, staff / customer service, help desk, agents / they answered at once / they never answer
  food: food, taste, meal / cake, tea, bread, fish, beef / every bite was a joy / it was inedible
  room: room, bed, space / door, window, floor, ceiling / we slept well / we could not unpack
  picture: picture, screen, light / image, colour, display / films look stunning / films look washed out
  speed: speed, time, fast / waiting time, pace, wait / it is done in a flash / it takes ages
  cleanliness: clean, dirty, smell / cleaning, dust, mess / not a speck anywhere / there was grime everywhere
  build: quality, handle, lid / button, strap, hinge, zip, seams / it is built like a tank / it fell to bits
  story: story, plot, book / characters, ending, chapter / I was gripped / I was bored stiff
