# Model-written seeds.
format: 1
aspects:
  gameplay: [gameplay, combat, mechanics, puzzles, missions, repetitive]
  story: [story, characters, plot, dialogue, ending]
  graphics: [graphics, visuals, art style, animation]
  sound: [soundtrack, music, sound effects, voice acting]
  controls: [controls, controller, camera, menus, interface]
  performance: [frame rate, fps, optimization, stutter, loading]
  bugs: [bugs, crashes, glitches, corrupted save]
  multiplayer: [multiplayer, servers, matchmaking, cheaters, co-op]
  difficulty: [difficulty, challenging, balance, grind, too easy]
  content: [content, replayability, length, endgame, levels]
  developers: [developers, updates, patches, early access]
  price: [price, microtransactions, dlc, pay to win, sale]
