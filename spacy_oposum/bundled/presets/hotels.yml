# Model-written seeds.
format: 1
aspects:
  rooms: [room, bed, bathroom, shower, spacious, suite, pillows, air conditioning, comfortable, towels, view, balcony]
  cleanliness: [clean, dirty, spotless, stains, smell, dust, mold, filthy, housekeeping]
  service: [staff, service, friendly, helpful, reception, front desk, rude, concierge, check in, manager]
  location: [location, walking distance, close to, metro, station, central, neighborhood, located, nearby, downtown]
  food: [breakfast, food, buffet, restaurant, coffee, dinner, delicious, bar, drinks, meal]
  facilities: [pool, lobby, gym, spa, elevator, parking, wifi, building, decor, internet, beach, grounds]
  noise: [noise, noisy, quiet, loud, thin walls, soundproof, hear]
  price: [price, value for money, expensive, rate, cost, overpriced, cheap, charged, worth]
  general: [hotel, stay, place, recommend, trip, experience]
