#include "wordpiece.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOKENS = 30522, MAX_WORD = 100, UNKNOWN = 100, START = 101, END = 102 };

typedef struct { char text[MAX_WORD + 3]; int id; } token;
static token vocabulary[TOKENS];

static int compare(const void *a, const void *b) { return strcmp(a, b); }

int read_vocabulary(const char *path) {
  FILE *file = fopen(path, "r");
  int count = 0;
  if (!file) return 0;
  for (; count < TOKENS && fscanf(file, "%100s", vocabulary[count].text) == 1; count++) vocabulary[count].id = count;
  fclose(file);
  qsort(vocabulary, count, sizeof *vocabulary, compare);
  return count == TOKENS;
}

/* Takes the longest known piece, again and again. All but the first are spelled with ## in front. */
static int split(const char *word, int length, int64_t *ids) {
  int count = 0;
  if (length > MAX_WORD) return *ids = UNKNOWN, 1;
  for (int start = 0, end = length; start < length; end--) {
    char piece[MAX_WORD + 3];
    const token *found;
    if (end == start) return *ids = UNKNOWN, 1;
    snprintf(piece, sizeof piece, "%s%.*s", start ? "##" : "", end - start, word + start);
    if ((found = bsearch(piece, vocabulary, TOKENS, sizeof *vocabulary, compare)))
      ids[count++] = found->id, start = end, end = length + 1;
  }
  return count;
}

int tokenize(const char *text, int64_t *ids, int most) {
  char word[MAX_WORD + 1];
  int64_t pieces[MAX_WORD + 1];
  int count = 0, length = 0;
  ids[count++] = START;
  do {
    char letter = *text;
    int made;
    if (letter & 0x80) return 0;
    if (isalnum(letter) && length <= MAX_WORD) word[length++] = (char)tolower(letter);
    /* Other control characters are dropped, and do not end a word. */
    if (!ispunct(letter) && !strchr(" \t\n\r", letter)) continue;
    made = split(word, length, pieces), length = 0;
    if (ispunct(letter)) made += split(&letter, 1, pieces + made);
    for (int at = 0; at < made && count < most - 1; at++) ids[count++] = pieces[at];
  } while (*text++);
  ids[count++] = END;
  return count;
}
