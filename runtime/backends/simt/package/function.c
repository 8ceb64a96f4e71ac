$plain {
  return ${function}_with($leading, NULL, $names);
}

$with_options {
  const void *arguments[] = {$pointers};
  return ${function}_packed($leading, options, arguments);
}

$packed {
  return lf_enter(lf_run_$name, $leading, options, arguments);
}

$shapes {
  const void *arguments[] = {$pointers};
  return (int32_t)lf_run_$name((lf_word)arguments, 1, 0, 0, 0, 0);
}

$describe {
  return (int32_t)lf_describe_$name(index, (lf_word)name, (lf_word)tensor);
}
