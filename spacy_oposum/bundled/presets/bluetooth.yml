# Model-written seeds.
format: 1
aspects:
  battery: [battery, charge, battery life, charging, charger, battery backup, recharge, hours, standby]
  comfort: [comfortable, fit, ear, comfort, uncomfortable, wear, hurts, falls out, lightweight, ear tips]
  connectivity: [pair, pairing, connection, connect, bluetooth, bluetooth range, disconnects, signal, sync, connectivity, paired]
  durability: [broke, durable, stopped working, build quality, flimsy, sturdy, lasted, broken, durability, fell apart, defective]
  ease of use: [easy to use, button, controls, buttons, setup, instructions, easy, press, simple]
  look: [look, design, color, style, looks, stylish, sleek, appearance]
  price: [price, money, value for money, cost, worth, expensive, cheap, budget, dollars]
  sound: [sound, bass, sound quality, hear, volume, noise, audio, microphone, clear, static, loud, voice, noise cancelling, anc, ambient]
  customer service: [customer service, warranty, replacement, refund, seller]
  delivery: [delivery, shipping, packaging, arrived]
  cable: [cable, wire, cord, tangles]
