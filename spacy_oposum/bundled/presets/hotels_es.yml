# Model-written seeds in Spanish, for the multilingual pipeline.
format: 1
aspects:
  habitaciones: [habitación, cama, baño, ducha, amplia, colchón, almohadas, aire acondicionado, cómoda, toallas]
  limpieza: [limpio, limpia, limpieza, sucio, sucia, manchas, olor, polvo, moho]
  servicio: [personal, servicio, amable, trato, recepción, atención, recepcionista, atento, maleducado, dueños]
  ubicación: [ubicación, situación, situado, céntrico, cerca, metro, estación, barrio, andando, entorno]
  comida: [desayuno, comida, bufé, restaurante, café, cena, delicioso, bar, bebidas]
  instalaciones: [instalaciones, piscina, gimnasio, spa, ascensor, aparcamiento, parking, wifi, edificio, decoración]
  ruido: [ruido, ruidoso, tranquilo, silencio, insonorización, paredes finas, se oye]
  precio: [precio, calidad precio, caro, tarifa, barato, económico, pagar, cobrar]
