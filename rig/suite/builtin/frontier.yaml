# Tasks with no ceiling. Each one's prompt, check and controls are in controls/<id>/; see docs/frontier.md.
name: frontier
title: Frontier simulations
# Answers run to 60 KB, after very long reasoning.
settings: { maxTokens: 128000 }

tasks:
  - id: swing-up
    title: Swinging up a chain
    tags: [control]
    promptFile: controls/swing-up/prompt.txt
    budget: 5
    scale: { unit: links a second, plain: 1.37, best: 32.6 }

  - id: soft-runner
    title: A soft body runs over hills
    tags: [control]
    promptFile: controls/soft-runner/prompt.txt
    budget: 2
    scale: { unit: m, plain: 4.2, best: 90.5 }

  - id: space-truss
    title: The lightest space truss
    tags: [design]
    promptFile: controls/space-truss/prompt.txt
    budget: 5
    scale: { unit: kg, plain: 5695, best: 1517, logarithmic: true }

  - id: camera-lens
    title: The sharpest camera lens
    tags: [design]
    promptFile: controls/camera-lens/prompt.txt
    budget: 2
    scale: { unit: µm, plain: 6.01, best: 2.14, logarithmic: true }

  - id: buried-channels
    title: Buried channels in an aquifer
    tags: [inference]
    promptFile: controls/buried-channels/prompt.txt
    budget: 1
    scale: { unit: digits, plain: 0.605, best: 2.88 }

  - id: hidden-pins
    title: The pins under the cover
    tags: [inference]
    promptFile: controls/hidden-pins/prompt.txt
    budget: 0.25
    scale: { unit: digits, plain: 0.47, best: 3.4 }

  - id: shock-tube
    title: Shock waves in a tube
    tags: [non-smooth]
    promptFile: controls/shock-tube/prompt.txt
    budget: 0.15
    scale: { unit: digits, plain: 1.54, best: 10.8 }

  - id: resin-weld
    title: Puddles of resin that weld
    tags: [non-smooth]
    promptFile: controls/resin-weld/prompt.txt
    budget: 3
    scale: { unit: digits, plain: 1.63, best: 9.38 }
