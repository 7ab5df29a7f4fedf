# Model-written seeds.
format: 1
aspects:
  taste: [taste, flavor, delicious, bland, sweet, aftertaste]
  texture: [texture, crunchy, chewy, creamy, dry]
  freshness: [fresh, stale, expired, spoiled, moldy]
  ingredients: [ingredients, healthy, organic, sugar content, additives, calories]
  amount: [portion, size, amount, serving, quantity]
  preparation: [prepare, cook, mix, brew, dissolves]
  packaging: [packaging, bag, box, dented, resealable, leaked]
  price: [price, value, expensive, bargain]
  delivery: [delivery, shipping, arrived]
  availability: [available, in stock, discontinued, find in stores]
