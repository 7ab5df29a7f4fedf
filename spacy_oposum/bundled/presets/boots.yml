# Model-written seeds.
format: 1
aspects:
  color: [color, brown, black, shade, colors, darker, red, grey]
  comfort: [comfortable, comfort, feet, hurt, comfy, uncomfortable, blisters, arch support, cushion, walk]
  durability: [durable, fell apart, lasted, wore out, broke, hold up, ripped, cracked, well made]
  look: [look, cute, style, stylish, looks, compliments, beautiful, ugly, design]
  materials: [leather, material, suede, rubber, sole, lining, fabric, fur, zipper]
  price: [price, money, worth, cost, value, expensive, cheap, deal]
  size: [size, fit, narrow, wide, tight, small, big, half size, true to size, calf]
  weather resistance: [waterproof, warm, dry, snow, rain, wet, cold, water, winter, leak]
  grip: [grip, traction, slippery, tread, non slip]
  delivery and returns: [delivery, shipping, return, exchange, seller]
