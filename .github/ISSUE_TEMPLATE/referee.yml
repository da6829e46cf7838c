name: The referee got it wrong
description: A penalty for nothing, a fall that it missed, or the wrong stacks on the screen.
labels: [referee]
body:
  - type: textarea
    id: reports
    attributes:
      label: Your reports
      description: >-
        Correct the referee, and answer "What really happened?". Then open Settings, press "Download the reports",
        and drag that file here. Reports hold the podiums' weights, the blocks' tags and the time of day.
        They hold no names and no cards.
    validations:
      required: true
  - type: textarea
    id: story
    attributes:
      label: What happened at the table?
      placeholder: A child put a cup down while another held two blocks, and the penalty sounded.
    validations:
      required: true
  - type: textarea
    id: table
    attributes:
      label: What did you build, and what does it stand on?
      placeholder: The starter podiums with no readers, on a pine kitchen table with a cloth.
  - type: checkboxes
    id: leave
    attributes:
      label: May we keep the reports?
      options:
        - label: The project may publish these reports among its tests, and fit the referee to them.
