# Model-written seeds.
format: 1
aspects:
  battery: [battery, charging, battery life, drains]
  camera: [camera, photos, selfie, video, zoom]
  screen: [screen, display, brightness, touch]
  speed: [performance, fast, lag, processor, hangs, gaming]
  heat: [heating, overheats, hot]
  software: [software, update, android, apps, interface, bloatware]
  signal: [signal, network, reception, wifi, calls]
  sound: [sound, speaker, volume, microphone]
  unlocking: [fingerprint, face unlock, sensor]
  design: [design, look, color, weight, build]
  accessories: [case, charger, cable, screen protector]
  price: [price, value, expensive]
  delivery: [delivery, shipping, arrived, packaging]
  service: [customer service, seller, warranty, return]
