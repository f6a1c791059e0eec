# Copy this to .github/workflows/, and gate.sh and contract.yaml to bench/, beside your suite.
# keepbench is a dev dependency of the repository. Name the baseline once: keepbench compare RUN --name production
name: Model gate

on:
  workflow_dispatch:
    inputs:
      model:
        description: The candidate, as PROVIDER/NAME
        required: true
  # A model can change under a name that does not.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Run the suite and compare it with the baseline
        run: sh bench/gate.sh production bench/contract.yaml bench/suite.yaml --model "$MODEL" --draws 10
        env:
          MODEL: ${{ inputs.model || vars.PRODUCTION_MODEL }}
          KEEPBENCH_STORE: ${{ vars.KEEPBENCH_STORE }}
          AWS_REGION: ${{ vars.AWS_REGION }}
          AWS_ACCESS_KEY_ID: ${{ secrets.AWS_ACCESS_KEY_ID }}
          AWS_SECRET_ACCESS_KEY: ${{ secrets.AWS_SECRET_ACCESS_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - if: always() && hashFiles('comparison.md') != ''
        run: cat comparison.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: comparison
          path: comparison.*
