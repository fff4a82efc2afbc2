"""Marking a cohort, which is `pacspec grade`.

`batch` reads a rubric (`rubrics`, `kinds`) and a download (`platforms`, `submissions`). `marking`
finds and marks each answer, on the `workers`. `results` stores the marks, `review` takes a
person's, and `reports` writes the grades, the `feedback` and the `cohort` page.
"""
