# Model-written seeds.
format: 1
aspects:
  screen: [screen, display, resolution, brightness, touchscreen]
  keyboard: [keyboard, keys, typing, backlit]
  trackpad: [trackpad, touchpad, cursor]
  battery: [battery, charge, charger, battery life]
  speed: [fast, slow, performance, processor, boots, freezes]
  storage: [storage, ssd, hard drive, memory]
  software: [software, operating system, windows, apps, drivers, bloatware]
  sound and camera: [speakers, sound, webcam, microphone]
  connections: [wifi, bluetooth, ports, usb, hdmi]
  heat and noise: [fan, overheats, hot, noisy]
  build: [build quality, hinge, sturdy, flimsy, stopped working]
  portability: [weight, lightweight, heavy, thin, portable]
  support: [support, customer service, warranty, repair]
  price: [price, value, expensive]
