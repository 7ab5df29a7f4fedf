# Model-written seeds.
format: 1
aspects:
  pay: [pay, salary, wages, bonus, raise, underpaid]
  benefits: [benefits, insurance, perks, pension, vacation, discount]
  balance: [work life balance, hours, overtime, schedule, shifts, flexible]
  management: [management, manager, boss, leadership, micromanagement]
  colleagues: [colleagues, coworkers, team, people]
  culture: [culture, environment, toxic, politics, diversity]
  career: [career, promotion, growth, advancement]
  training: [training, learning, mentoring, onboarding]
  workload: [workload, stress, understaffed, pressure, burnout]
  job security: [job security, layoffs, turnover, restructuring]
  workplace: [office, remote work, commute, equipment]
