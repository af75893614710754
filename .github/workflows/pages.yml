# Publishes the reports on GitHub Pages. Once, set Settings > Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install fonts for the PDF and PNG figures
        run: sudo apt-get update && sudo apt-get install -y fonts-liberation fonts-noto-cjk
      - run: python -m pip install .
      - run: fcareport build contexts -o _site
      - run: fcareport verify _site
      - uses: actions/upload-pages-artifact@v5
      - id: deployment
        uses: actions/deploy-pages@v5
