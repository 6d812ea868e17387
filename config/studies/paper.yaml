# The reproduction: ../protocol.yaml, unchanged.
description: The papers' own data and budgets.
