# Model-written seeds.
format: 1
aspects:
  fit: [fit, size, tight, loose, runs small, too big, length]
  fabric: [fabric, material, cotton, thin, see through, stretchy]
  comfort: [comfortable, soft, itchy, scratchy, cozy]
  look: [look, style, cute, flattering, design]
  color: [color, colour, shade, pattern, print]
  durability: [seams, stitching, ripped, zipper, well made, fell apart]
  washing: [wash, shrank, faded, pilling, wrinkles, dryer]
  price: [price, value, expensive, bargain]
  delivery and returns: [shipping, delivery, return, exchange, seller]
