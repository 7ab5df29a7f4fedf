# Model-written seeds.
format: 1
aspects:
  teacher: [instructor, teacher, professor, lecturer, explains, teaching]
  content: [content, material, topics, examples, readings, in depth, outdated]
  videos: [videos, lectures, slides, audio, subtitles]
  assignments: [assignments, quiz, exercises, projects, homework, exam]
  grading: [grading, peer review, feedback, grades, autograder]
  pace and workload: [pace, workload, rushed, time consuming, deadlines]
  difficulty: [difficult, beginners, advanced, prerequisites, too basic]
  help: [forum, mentors, support, teaching assistants]
  platform: [platform, website, app, login]
  price: [price, fee, certificate, subscription, worth the money]
