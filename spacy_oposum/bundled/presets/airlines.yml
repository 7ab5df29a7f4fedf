# Model-written seeds.
format: 1
aspects:
  seats: [seat, legroom, recline, cramped, comfortable]
  crew: [crew, flight attendants, stewardess, pilot]
  food: [food, meal, drinks, snacks]
  punctuality: [delayed, on time, cancelled, late, missed connection]
  baggage: [luggage, baggage, suitcase, carry-on]
  check-in and boarding: [check-in, boarding, gate, queue]
  entertainment: [entertainment, movies, screen, wifi]
  cabin: [cabin, aircraft, clean, toilets, temperature]
  lounge: [lounge, showers]
  booking: [booking, website, app, seat selection]
  customer service: [customer service, refund, compensation, call centre]
  price: [price, fare, fees, value]
