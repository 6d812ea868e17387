# Adds the method in shrink.py, and LEACE, as rows of the toy study's tables.
extends: toy
description: The toy study with two further methods. Its data is generated.

methods:
  shrink: {class: "shrink:Shrink", settings: {strength: 0.9}}
  leace: {class: LEACE}
