# Model-written seeds.
format: 1
aspects:
  build quality: [build quality, sturdy, broke, stopped working, flimsy, solid, plastic, durable, quality, defective]
  connectivity: [wireless, usb, bluetooth, connection, receiver, cable, range, connect, plug, pairing]
  extra functionality: [media keys, function keys, shortcuts, macro, programmable, backlight, touchpad, software, volume control, features]
  feel and comfort: [feel, comfortable, typing, ergonomic, wrist, tactile, responsive, stiff, mushy, key travel]
  layout: [layout, key placement, size, arrow keys, number pad, spacing, compact, backspace, shift key]
  looks: [look, design, color, sleek, looks, stylish, appearance, beautiful]
  noise: [quiet, loud, noise, noisy, clicky, silent, sound]
  price: [price, money, cost, worth, value, expensive, cheap]
  software: [software, drivers, firmware]
  customer service: [customer service, warranty, support, replacement, refund]
