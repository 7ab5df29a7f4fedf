# Model-written clauses under their model-labelled polarity. They teach where the teachers' scale
# has its zero, and the praise and complaints that use no sentiment word. Separated by "|".
0.0: >-
  I ordered these in late October | This is my third pair of headphones | My sister has the same model | It comes with a USB cable and a pouch |
  We stayed for three nights | We arrived on a Friday evening | I normally wear a size nine | The box contains two adapters | I use it with a Samsung phone |
  I have had it for about six weeks | My old one was a different brand | I listen mostly to jazz and podcasts | We were in town for a conference |
  Our room was on the fifth floor | I have two dogs and a cat | Our house has tile and carpet | I work from home | I am six feet tall | I read the reviews first |
  Here is my review | Let me explain | I will update this later | First of all | As for the rest | When I opened the box | After I plugged it in | If you have a Mac |
  that I own | which is on the side | to watch films | because I travel a lot | while I was cooking | I decided to try it | I went with the medium |
  It takes two AA cells | There is a switch on the bottom | You press the button twice | The light turns blue | It is available in three colours |
  I paid by card | We booked through a website | We took a taxi from the airport | Breakfast is served from seven | Checkout is at noon | I asked at the desk |
  My husband did the ordering | It was a birthday present | I was looking for a replacement | I needed something for the garage | I type all day |
  I connected it to the television | I put it in the living room | I charge it overnight | I wash them in cold water | I wore them to a party | It arrived on Tuesday |
  The parcel came yesterday | I installed the app on my tablet | I take notes in class | I opened an account in May | We had the fish and a salad |
  We came here for lunch | There were four of us | I live nearby | My friend ordered the soup | We sat outside | It was our first visit | It was raining that day |
  I am a teacher | I am not an expert | I haven't tried the other modes | I have not used it outdoors yet | I don't own an iPhone | We didn't use the pool |
  I don't play games | I never tested the warranty | I can't speak for the larger size | Time will tell | It depends on your needs | Your results may vary |
  I think | I guess | I must say | To be honest | In my opinion | For reference | Note that | By the way | On the other hand | Update | Pros | Cons | Sound quality | Battery life |
  About the price | Regarding the design | The model number is on the label | It weighs about two pounds | The cord is six feet | It has a volume wheel |
  The hotel has two buildings | There is a pharmacy on the corner | We walked to the museum | We went to the beach in the morning | We flew in from Boston |
  I called them on Thursday | I sent an email | They asked for the serial number | She said | He told me | I thought | I checked the website | I compared several models |
  I switched from a wired set | I used to have a canister | I run it twice a week | I usually keep the volume at half | I drive an hour each way | I ride the subway daily |
  My son uses it for his lessons | These are for my niece | I got the brown ones | I picked the larger version | This review is for the 2019 edition | I tried it this morning |
  The story is set in Paris | It is the second book in the series | I saw it on television | The album has twelve tracks | I made rice in it | We have a small flat |
  I wanted wireless ones | I plan to use it for camping | I keep it in my bag | It sits on my desk | I followed the steps | I turned it on | Then I paired it | So I ordered one |
  It uses Bluetooth 5 | The case is plastic | The upper is suede | It has three settings | The room had two beds | We travelled with our children | This was in July |
  I only use it for phone calls | I mainly use them indoors | I wear them with thick socks | I have wide feet | My ears are small | I have long hair | We own a bigger one too
-0.65: >-
  It was flat after two hours | It barely gets through the morning | I have to charge it three times a day | It ran out of juice before noon | Dead within the hour |
  It went dead halfway through my run | It was empty again by the evening | The charge is gone in no time | It died on day two | It arrived dead | It lasted a week |
  The left side went silent | Only one ear works now | Nobody can hear me on calls | People say I sound like I am underwater | It keeps dropping the connection |
  I have to pair it again every time | They fall out when I walk | My ears ache after ten minutes | They gave me blisters | My feet were soaked | Water gets in at the seams |
  The sole came away in a month | There is already a hole in the toe | The paint is flaking | The letters have rubbed off | The colour ran in the wash | It smells of chemicals |
  It went straight in the bin | I sent it back | I am returning these | I want my money back | Save your money | Look elsewhere | Never again | Stay away | Avoid this seller | Don't bother |
  It is now a paperweight | I went back to my old one | It just pushes the dirt around | It leaves hair everywhere | It gets stuck under the sofa | It spits crumbs out the back |
  I waited forty minutes on hold | Nobody answered my emails | I am still waiting for a refund | They sent the wrong size | Two screws were missing | It came three weeks late |
  The box was crushed | It had clearly been used | It looks nothing like the photo | They charged me twice | They would not honour the warranty | No one ever called back |
  There was hair in the bath | We found bugs in the bed | We could hear every word next door | We didn't sleep a wink | There was no hot water | The sheets had stains |
  The room reeked of smoke | Our room was not ready until six | The lift was out of order | They lost our booking | The carpet was threadbare | The drain was blocked |
  Our food came out cold | We waited an hour for a table | The chicken was raw inside | The waiter forgot about us | I was ill all night | It tastes like cardboard |
  It logs me out all the time | It keeps asking for my password | I lost all my notes | It won't open since the update | There is an ad every ten seconds | It takes ages to load |
  It eats my battery | The screen goes black at random | It restarts by itself | It gets too hot to hold | It skips every other letter | Half the keys do nothing |
  It took me three hours to set up | The instructions make no sense | It costs twice what it should | It is daylight robbery | Not worth half the price | You can't read it in daylight |
  I couldn't get my foot in | They are two sizes too small | My laptop doesn't go in | It spills all over the counter | It will not stay shut | The zipper catches every time |
  It crackles at any volume | There is no low end at all | It sounds like a tin can | It is as loud as a jet engine | It weighs a ton | It tips over constantly
-0.35: >-
  It is a bit heavy | The cord is a little short | They run small | They are slightly narrow | It is on the expensive side | I wish it had a light | It would be nice to have a case |
  The only downside is the weight | My one gripe is the charger | The menu takes getting used to | It could be louder | It needs more padding | It lacks a mute button |
  There is no way to turn that off | The room was on the small side | The decor is dated | It is a long walk to the centre | Parking costs extra | The choice was limited |
  It scratches easily | It attracts fingerprints | The bin fills up quickly | I expected more | Nothing special | It is just average | Not as good as the old one | A little tight at the toes |
  Pairing is hit and miss | The range is only a few feet | The buttons are hard to find | Too much treble for me | It takes a while to start | No kettle in the room | No manual included
0.4: >-
  It does the job | It works as described | It is fine for the money | The price is fair | Good enough for me | They are true to size | It arrived on time | It was as expected |
  No complaints | So far so good | It is lighter than my old one | It has enough pockets | The room was quiet | It is close to the station | Parking is free | It doesn't take up much space |
  I got used to it quickly | It is not too heavy | It isn't expensive | You can't go wrong | It has held up so far | The size is right | It is okay for calls | The cost is sensible
0.7: >-
  It lasts all week on one charge | I only charge it on Sundays | It is still going after five years | It still looks new | It paired in seconds | It was running in five minutes |
  I forget I am wearing them | They stay put when I run | It is like walking on clouds | My feet stayed dry and warm | They fit like a glove | I can wear them all day |
  I hear details I never noticed | It blocks out the whole train | Callers hear me clearly | It picks up everything | It cut my cleaning time in half | It survived a drop on concrete |
  They replaced it the next day | They refunded me at once | They answered within minutes | It came two days early | They went out of their way for us | They upgraded us to a suite |
  We slept like babies | You could eat off the floor | Everything is within walking distance | We will be back | I would buy it again | I have ordered a second one |
  Worth every penny | It is a steal | You won't regret it | I can't live without it | I can't put it down | I couldn't be happier | I can't recommend it enough | It blew me away |
  I get compliments all the time | My kids can't get enough of it | It beats models at twice the price | It never lets me down | It is built like a tank | It is whisper quiet
