# Model-written seeds.
format: 1
aspects:
  plot: [plot, story, ending, twist, predictable, suspense]
  characters: [characters, protagonist, hero, heroine, villain]
  writing: [writing, prose, style, dialogue, well written, translation]
  pacing: [pace, pacing, slow, dragged, page turner, too long]
  setting: [setting, world building, atmosphere, descriptions]
  information: [informative, research, facts, advice, insight]
  editing: [editing, typos, grammar, formatting]
  edition: [cover, binding, print, paper, illustrations]
  narration: [narrator, audiobook, narration]
  price: [price, cost, overpriced, worth the money]
