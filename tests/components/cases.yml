# What review tools get wrong, in model-written sentences that the recipes keep out of training.
#
# A line is a text and all that it should be read as: `sound+` is praise of an aspect, `general-` a
# complaint under none, `request` a request, and `a/b` either. A clause under no aspect may also
# repeat one of those signs, and a kind's `allowed` readings count neither way. `floor` is the share
# of a kind's lines that must pass: one or two lines under what the bundled weights get. The seeds
# are those of conftest.py, unless a kind has its own.
a plain opinion:
  floor: 0.66
  lines: |
    The zip is awful. => build-
    The hinge snapped. => build-
    Lovely bass. => sound+
    Awful hinge. => build-
    The bass is excellent. => sound+
    The app keeps logging me out => general-/service-
negation:
  floor: 0.75
  allowed: sound+ battery+ comfort+ price+ build+ service+ general+
  lines: |
    The bass isn't bad. =>
    The bass isn’t bad. =>
    The bass isnt bad. =>
    The bass isn t bad. =>
    The strap is not flimsy. =>
    It really wasn't expensive. =>
    Support was never rude to me. =>
    They aren't uncomfortable at all. =>
a negated complaint:
  floor: 0.75
  lines: |
    No battery problems :) => battery+
    No glitches from the battery so far. => battery+
    Haven't had a single hiccup with the sound. => sound+
    Nothing wrong with the fit. => comfort+
    Can't complain about the price. => price+
    Six months in and the hinge has given me no grief. => build+
    Zero complaints regarding customer service. => service+
    The zip has never once jammed. => build+
negation stops at its clause:
  floor: 0.66
  lines: |
    The fit is not good but I love the sound. => comfort- sound+
    The price isn't great but I like the bass. => price- sound+
    I don't like the strap, though the battery is excellent. => build- battery+
    Support was not helpful, but the sound is wonderful. => service- sound+
    They're not comfortable but the price is right. => comfort- price+
    The battery doesn't last, yet the bass is superb. => battery- sound+
contrast:
  floor: 0.66
  lines: |
    The sound is gorgeous, but the battery is awful. => sound+ battery-
    The battery is superb, although the strap is flimsy. => battery+ build-
    Support was lovely, however the price is outrageous. => service+ price-
    While the fit is perfect, the bass is muddy. => comfort+ sound-
    The hinge feels cheap, but the sound blew me away. => build- sound+
    Brilliant battery, shame about the fit. => battery+ comfort-
a list without verbs:
  floor: 0.66
  lines: |
    Great bass, flimsy hinge, fair price. => sound+ build- price+
    Weak battery, lovely sound, terrible support. => battery- sound+ service-
    Snug fit, sturdy zip, silly price. => comfort+ build+ price-
    Rude customer service, tinny sound. => service- sound-
    Good price, poor battery, decent strap. => price+ battery- build+
    Rich bass, painful fit. => sound+ comfort-
two aspects in a clause:
  floor: 0.66
  lines: |
    The bass and the battery are excellent. => sound+ battery+
    Both the price and the fit are awful. => price- comfort-
    I love the sound and the fit. => sound+ comfort+
    Very disappointed with the strap and the battery. => build- battery-
    Sound and price are both unbeatable. => sound+ price+
    The hinge and the customer service are equally hopeless. => build- service-
an implicit aspect:
  floor: 0.66
  lines: |
    It was dead again by lunchtime. => battery-/general-
    It had died by teatime. => battery-/general-
    My ears were sore within the hour. => comfort-/general-
    Nobody ever wrote back to me. => service-/general-
    It cost me an arm and a leg. => price-/general-
    It fell to pieces in my bag. => build-/general-
a neighbour about something else:
  floor: 0.8
  seeds: {power: [battery], audio: [sound]}
  lines: |
    The battery is great, but the fit is awful. => power+ general-
    Lovely sound, but the delivery was late. => audio+ general-
    The battery is poor, though the colour is gorgeous. => power- general+
    I like the sound, but the box was crushed. => audio+ general-
    The sound is dull, but the seller was kind. => audio- general+
a complaint amid praise:
  floor: 0.6
  allowed: general+
  lines: |
    Fantastic! I love them. The sound is superb. The strap broke. Best purchase this year. => sound+ build-
    Five stars. Brilliant all round. The battery drains fast. Would buy again. => battery-
    So happy with these. Wonderful bass. A bit expensive. Highly recommended. => sound+ price-
    Love it, love it, love it. The zip sticks. Still my favourite. => build-
    An excellent buy. Support was slow to reply. Otherwise perfect. => service-
a word whose sign depends on its subject:
  floor: 0.5
  allowed: general+ general-
  lines: |
    This headset charges quickly. => battery+
    This headset drains quickly. => battery-/general-
    This battery lasts forever. => battery+
    This battery takes forever to charge. => battery-
    Expect a long battery life. => battery+
    Expect a short battery life. => battery-
    The price is high. => price-
    The sound quality is high. => sound+
a rare word as a seed:
  floor: 0.66
  seeds: {gadget: [zorblax], drive: [flux capacitor], port: [USB-C], price: [price]}
  lines: |
    The zorblax is terrible. => gadget-
    I adore the zorblax. => gadget+
    The flux capacitor is terrible. => drive-
    A superb flux capacitor. => drive+
    The USB-C is terrible. => port-
    The USB-C works perfectly. => port+
no opinion:
  floor: 0.66
  lines: |
    I bought it for my commute. =>
    I ordered one for my nephew. =>
    I got it in May. =>
    We picked the green one. =>
    My brother uses it at college. =>
    I mostly take it on the train. =>
a phrase as a seed:
  floor: 0.66
  lines: |
    Customer service ignored me. => service-
    Customer service hung up on me. => service-
    Customer service sorted everything in minutes. => service+
    I got nowhere with customer service. => service-
    Their customer service is first class. => service+
    Customer service kept passing me around. => service-
emoji:
  floor: 0.66
  lines: |
    Love the sound❤️❤️but the lid leaks😡 => sound+ build-
    Amazing bass😍but the zip jams👎 => sound+ build-
    Battery 👍 => battery+
    The strap tore😭 => build-
    Perfect fit🥰but awful battery😞 => comfort+ battery-
    That price 😡 => price-
a related word:
  floor: 0.66
  lines: |
    Weak treble. => sound-
    Lovely vocals. => sound+
    The audio is crisp. => sound+
    Badly overpriced. => price-
    The buckle snapped. => build-
    The helpdesk was useless. => service-
a member of the category:
  floor: 0.66
  seeds: {food: [food, menu], service: [service, staff]}
  lines: |
    The dumplings were excellent. => food+
    The meatballs were excellent. => food+
    The waffles were soggy. => food-
    Gorgeous prawns. => food+
    Our waitress was charming. => service+
    The risotto was bland. => food-
two signs in a clause:
  floor: 0.66
  lines: |
    Great sound for such a steep price. => sound+ price-
    Dismal battery despite the superb bass. => battery- sound+
    A lovely fit spoiled by a flimsy strap. => comfort+ build-
    Poor sound even at this low price. => sound- price+
    Excellent support for a terrible battery. => service+ battery-
    Solid hinge with dreadful bass. => build+ sound-
a polite complaint:
  floor: 0.75
  allowed: request
  lines: |
    It would have been nice if the lid had closed. => build-
    The bass could be stronger. => sound-
    I had rather hoped the battery would last the day. => battery-
    The fit isn't quite what I was after. => comfort-
    A reply from support would have been appreciated. => service-
    There is some room for improvement in the sound. => sound-
    It's a pity the zip doesn't run more smoothly. => build-
    The price is perhaps a touch ambitious. => price-
a plain fact that is a complaint:
  floor: 0.75
  lines: |
    The battery lasts twenty minutes. => battery-
    The battery died in an hour. => battery-
    Support took five weeks to answer. => service-
    The strap came off on the second day. => build-
    The price doubled after a month. => price-
    Sound comes out of one side only. => sound-
    It takes nine hours to charge. => battery-
    I was told the repair is not covered. => service-/general-
a rival is blamed:
  floor: 0.5
  lines: |
    My old pair had dreadful bass, but these sound superb. => sound+
    My last headset had a horrible battery, but this battery is great. => battery+
    The ones I had before were so uncomfortable, whereas these fit beautifully. => comfort+
    Other brands have useless support, but here the support is excellent. => service+
    The strap on my previous bag broke in weeks. This strap is rock solid. => build+
    Unlike the tinny sound of my Sony, the sound here is full and warm. => sound+
a rival is praised:
  floor: 0.66
  lines: |
    My old pair had far better bass. => sound-
    The previous model had a much longer battery life. => battery-
    My cheap supermarket ones were more comfortable. => comfort-
    You get better customer service from any other brand. => service-
    The hinge on the original was a lot sturdier. => build-
    Even my phone's speaker has nicer sound than this. => sound-
a fear that did not come true:
  floor: 0.66
  lines: |
    I was worried about the fit, but it is perfect. => comfort+
    I was nervous about the battery, but it is excellent. => battery+
    I had my doubts about the strap, but it has held up well. => build+
    Reviews warned of weak bass, yet mine sounds great. => sound+
    I dreaded calling support, but they were wonderful. => service+
    I expected the zip to be flimsy and it is actually very sturdy. => build+
a request:
  floor: 0.66
  allowed: sound- battery- comfort- price- build- service- general-
  lines: |
    Please add a longer strap. => request
    Please add a dark mode => request
    I wish it came in red. => request
    Could you offer a bigger battery? => request
    They ought to include a carrying pouch. => request
    It would be great to have live chat support. => request
a wish in the words of praise:
  floor: 0.75
  allowed: housing- transport- parks- general-
  seeds: {housing: [housing, homes], transport: [bus, traffic], parks: [parks, playground]}
  lines: |
    More affordable homes => request
    Cleaner parks. => request
    A more reliable tram. => request
    Nicer playgrounds for toddlers => request
    Cheaper bus fares for pensioners. => request
    Good quality housing for young people, please. => request
    FASTER TRAINS TO THE COAST => request
    More friendly places to meet. => request
a statement is no request:
  floor: 0.66
  allowed: sound+ battery+ comfort+ build- general+ general-
  lines: |
    The strap broke. =>
    I love the sound. =>
    Better bass than I expected. =>
    More comfortable than my last pair. =>
    You should definitely get these. =>
    I wish I had bought them sooner. =>
a non-answer:
  floor: 0.5
  lines: |
    Not sure =>
    No opinion =>
    Couldn't tell you =>
    I have no view on this =>
    Too soon for me to judge =>
    Nothing springs to mind =>
    Same as my last answer =>
    Don't really know, sorry =>
other apostrophes:
  floor: 0.8
  lines: |
    The bass isn´t good. => sound-
    The bass isn`t good. => sound-
    The bass isnʼt good. => sound-
    The zip doesn´t work. => build-
    Support wasn`t helpful. => service-
slang:
  floor: 0.66
  lines: |
    The bass slaps. => sound+
    The battery is trash. => battery-
    Sound is an absolute banger. => sound+
    Their support is rubbish. => service-
    The price is a total ripoff. => price-
    Battery is insane, love it. => battery+
stretched words:
  floor: 0.8
  lines: |
    The sound is sooooo goooood => sound+
    Baaaad batteryyy => battery-
    Loooove the fit => comfort+
    Waaaay too expensiiiive => price-
    The strap is awfulllll => build-
misspelling:
  floor: 0.8
  lines: |
    The batery is terible. => battery-
    Excelent sound. => sound+
    Very comfortible. => comfort+
    Too expensve. => price-
    Suport was horible. => service-
a name that is a word:
  floor: 0.66
  lines: |
    I spoke to Joy at support. =>
    I emailed Grace about it. =>
    My call was taken by Hope. =>
    It was a present from Mr Savage. =>
    Sunny from support asked for my order number. =>
    I ordered it for my aunt Faith. =>
who the writer is:
  floor: 0.66
  lines: |
    I am deaf in one ear. =>
    I bought it for my disabled son. =>
    I'm a nurse with terrible insomnia. =>
    My husband has Parkinson's. =>
    I am 82 and have poor balance. =>
    As someone with dyslexia I listen to audiobooks. =>
one negation over a list:
  floor: 0.66
  lines: |
    No problems with the strap or the lid. => build+
    No trouble with the battery or the sound. => battery+ sound+
    I've had no issues with fit, bass or battery. => comfort+ sound+ battery+
    The hinge doesn't creak, wobble or stick. => build+
    Neither the zip nor the strap has let me down. => build+
    The sound has no hiss, crackle or distortion. => sound+
praise in negative words:
  floor: 0.66
  lines: |
    Support never gave up on my case. => service+
    The battery just refuses to die. => battery+
    I can't fault the sound. => sound+
    You won't find a better price anywhere. => price+
    Customer service didn't rest until it was fixed. => service+
    The fit could not be better. => comfort+
sarcasm:
  floor: 0.5
  lines: |
    Wonderful, the zip lasted one day. => build-
    Oh great, the battery is flat again. => battery-
    Thanks a lot, support, for ignoring all three emails. => service-
    Brilliant, the strap snapped on the first outing. => build-
    Lovely sound, if you enjoy static. => sound-
    Just what I needed, a lid that leaks. => build-
the writer's own misfortune:
  floor: 0.33
  allowed: service+ build+ general+
  lines: |
    My dog collapsed, so I rang support. =>
    I broke my wrist in March and had to contact customer service. =>
    My father passed away, so I asked support to close his account. =>
    Our basement flooded last spring. =>
    I lost my job and needed something to pass the time. =>
    After my car was stolen I started taking the bus. =>
an idiom that holds a seed:
  floor: 0.33
  allowed: general+ general-
  lines: |
    Avoid at all costs. => general-
    Whoever is in charge should be ashamed. => general-
    That sounds like a scam to me. => general-
    My toddler threw a fit. =>
    I would not have it again at any price. => general-
    Keep a lid on your expectations. =>
a brand that holds a seed:
  floor: 0.66
  allowed: general+ general-
  lines: |
    SoundMax sent it on Monday. =>
    I love Bass Brothers. => general+
    Never ordering from PriceHawk again. => general-
    I have been with Battery Barn for two years and they are great. => general+
    FitNest is a terrible company. => general-
    Thank you, Zip Depot! => general+
