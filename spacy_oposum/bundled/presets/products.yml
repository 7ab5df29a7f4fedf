# Model-written seeds.
format: 1
aspects:
  quality: [quality, well made, sturdy, flimsy, material, build quality, solid, cheaply made, plastic, construction]
  durability: [durable, broke, lasted, stopped working, fell apart, defective, wore out, reliable, cracked, died]
  performance: [performance, works well, powerful, fast, slow, effective, accurate, does the job, function]
  ease of use: [easy to use, setup, install, instructions, simple, intuitive, complicated, manual, assemble, controls]
  design: [design, look, color, style, beautiful, ugly, appearance, stylish, cute]
  size and fit: [size, fit, small, large, tight, loose, heavy, lightweight, bulky, compact]
  comfort: [comfortable, comfort, uncomfortable, soft, hurts, comfy, ergonomic]
  price: [price, value for money, expensive, cost, worth, overpriced, bargain, affordable, money]
  delivery: [delivery, shipping, arrived, packaging, package, shipped, delivered]
  service: [customer service, support, warranty, refund, seller, replacement, return policy]
