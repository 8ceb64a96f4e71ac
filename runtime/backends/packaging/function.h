$comment
$plain;

/* The same, with options, which may be NULL. */
$with_options;

/* The same, with a pointer to each tensor and number in an array. */
$packed;

/* Sets each result's ndim and dtype, and fills its shape. It reads no tensor's data. */
$shapes;

/* Gives a parameter's role, or 0 beyond the last. It sets the name, and the tensor's ndim, dtype
 * and shape, in which -1 is a size that varies. Either pointer may be NULL. */
$describe;
