/* BERT's tokenizer, for ASCII text. Other text would need Unicode's tables. */
#include <stdint.h>

/* The file has a token on each line, in the order of their ids. Returns 0 if it cannot be read. */
int read_vocabulary(const char *path);

/* Returns how many ids it wrote, or 0 if the text is not ASCII. What does not fit is left out. */
int tokenize(const char *text, int64_t *ids, int most);
