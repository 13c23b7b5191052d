name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: ~/.cache/threadgrid
          key: tools-${{ hashFiles('environment.yml', 'Cargo.lock') }}
      - id: site
        uses: actions/configure-pages@v6
      - run: ./dev build
      - name: Give the preview image the absolute address that link previews need
        env:
          SITE: ${{ steps.site.outputs.base_url }}
        run: sed -i -E "s#content=\"?preview.png\"?#content=\"$SITE/preview.png\"#" dist/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
