# Model-written seeds.
format: 1
aspects:
  apps and interface: [apps, netflix, smart tv, streaming, interface, youtube, hulu, software, browser]
  connectivity: [hdmi, ports, inputs, usb, wifi, connect, cable, output, connection]
  customer service: [customer service, support, warranty, repair, refund, replacement, delivery, shipping, technician]
  ease of use: [easy to use, remote, setup, menu, easy, manual, instructions, set up, settings]
  image: [picture, picture quality, color, image, bright, contrast, black levels, sharp, resolution, blurry]
  price: [price, money, value, cost, worth, expensive, deal, cheap]
  size and look: [size, thin, design, bezel, stand, inch, sleek, big, weight]
  sound: [sound, speakers, audio, volume, bass, sound quality, loud, tinny]
  reliability: [reliable, stopped working, died, defective, repair]
  delivery: [delivery, shipping, packaging, arrived]
