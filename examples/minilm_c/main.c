/* Prints an embedding for each sentence on the command line. */
#include <stdio.h>

#include "encoder.h"
#include "wordpiece.h"

enum { MAX_TOKENS = 512, WIDTH = 384 };

static int fail(const char *reason) { return fprintf(stderr, "minilm: %s\n", reason), 1; }

static DLTensor matrix(void *data, uint8_t kind, uint8_t bits, int64_t *shape) {
  return (DLTensor){.data = data, .device = {kDLCPU, 0}, .ndim = 2, .dtype = {kind, bits, 1}, .shape = shape};
}

int main(int count, char **sentences) {
  int32_t code;
  if (count < 2) return fail("give some sentences, each in quotes");
  if (!read_vocabulary(VOCABULARY)) return fail("cannot read " VOCABULARY);
  if ((code = encoder_load(WEIGHTS))) return fail(encoder_error(code));

  for (int at = 1; at < count; at++) {
    int64_t ids[MAX_TOKENS], mask[MAX_TOKENS];
    float embedding[WIDTH];
    int64_t given[] = {1, tokenize(sentences[at], ids, MAX_TOKENS)}, made[] = {1, WIDTH};
    DLTensor a = matrix(ids, kDLInt, 64, given), b = matrix(mask, kDLInt, 64, given);
    DLTensor result = matrix(embedding, kDLFloat, 32, made);
    if (!given[1]) return fail("this example's tokenizer reads only ASCII");
    for (int token = 0; token < given[1]; token++) mask[token] = 1;
    if ((code = encoder_forward(&a, &b, &result))) return fail(encoder_error(code));
    for (int column = 0; column < WIDTH; column++) printf("%.9g%c", embedding[column], column + 1 < WIDTH ? ' ' : '\n');
  }
  return 0;
}
