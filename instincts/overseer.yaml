# A town's Overseer plays this. Whatever is added here, only its table's commands can go out.
name: overseer
instincts:
  - name: audience
    when: not duty_due and addressed
    do:
      - give_audience

  - name: duties
    when: duty_due
    do:
      - oversee
