# Model-written seeds.
format: 1
aspects:
  accessories: [attachments, hose, tools, brush, filter, bag, cord, crevice tool, accessories, wand]
  build quality: [broke, plastic, sturdy, flimsy, durable, stopped working, quality, motor died, belt, well made]
  customer service: [customer service, warranty, support, replacement, refund, repair, shipping, company]
  ease of use: [easy to use, easy, empty, maneuver, assemble, push, easy to clean, convenient, awkward]
  noise: [loud, quiet, noise, noisy, sound]
  price: [price, money, cost, worth, value, expensive, cheap]
  suction power: [suction, picks up, powerful, dirt, pet hair, power, dust, cleans, sucks up, carpet]
  weight: [heavy, lightweight, weight, light, carry, pounds, bulky]
  battery: [battery, charge, recharge, run time, dock]
  navigation: [navigation, gets stuck, mapping, sensors, bumps, misses spots]
  app: [app, wifi, schedule, alexa, connect]
