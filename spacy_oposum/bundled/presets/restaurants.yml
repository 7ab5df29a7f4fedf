# Model-written seeds.
format: 1
aspects:
  food: [food, delicious, tasty, dish, flavor, bland, fresh, cooked, meal, dessert, pizza, steak, chicken]
  service: [service, waiter, waitress, staff, server, friendly, rude, attentive, manager]
  drinks: [drinks, wine, beer, cocktails, coffee, bar, tea]
  atmosphere: [atmosphere, ambience, decor, music, cozy, noisy, seating, patio, crowded]
  price: [price, expensive, value for money, overpriced, cheap, bill, worth, affordable]
  portions: [portions, portion size, serving, filling, generous helping]
  menu: [menu, selection, variety, options, vegetarian, specials]
  waiting: [wait, waited, reservation, queue, slow, minutes, took forever]
  cleanliness: [clean, dirty, restroom, hygiene, sticky, filthy]
  location: [location, parking, neighborhood, located, view]
