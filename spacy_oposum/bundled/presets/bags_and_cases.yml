# Model-written seeds.
format: 1
aspects:
  compartments: [pocket, compartment, pockets, room, storage, space, compartments, holds, pouch, accessories]
  customer service: [customer service, shipping, seller, arrived, refund, returned, delivery, warranty, replacement]
  handles: [strap, handle, shoulder strap, handles, straps, carry, shoulder]
  looks: [color, look, stylish, design, pink, cute, looks, style, pretty, picture]
  price: [price, money, cost, worth, value, expensive, cheap, deal]
  protection: [protect, protection, padding, padded, scratches, protective, cushion, safe]
  quality: [quality, well made, material, zipper, durable, sturdy, broke, stitching, flimsy, plastic]
  size and fit: [fit, size, fits, inch, small, big, snug, tight, large]
