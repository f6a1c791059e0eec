# What a candidate is held to. See docs/comparing.md.
margin: 10 # points of pass rate that it may lose over all tasks
floor: 60% # its lowest pass rate over all tasks, whatever the baseline did

# Risk areas are the `tags` of the suite's tasks.
areas:
  auth:
    floor: 90%
  billing:
    floor: 80%
    margin: 25 # this area must itself be shown to lose less than 25 points
