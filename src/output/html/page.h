/* The page without its data, which scripts/embed_page.py makes from the files in page/. */
#pragma once

extern const char weir_html_page[];
