# A town's Overseer plays this. Whatever is added here, only its table's commands can go out.
name: overseer
instincts:
  - name: audience
    when: addressed and not duty_due
    do:
      - give_audience

  - name: duties
    when: duty_due
    do:
      - oversee
