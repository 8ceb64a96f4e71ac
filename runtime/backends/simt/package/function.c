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
  return lf_in_default_modes(lf_run_$name, arguments, 1, NULL);
}

$describe {
  return (int32_t)lf_describe_$name(index, (lf_word)name, (lf_word)tensor);
}
