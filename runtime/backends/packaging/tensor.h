/* DLPack's description of an array, unless dlpack.h has been included. */
#if !defined(DLPACK_DLPACK_H_) && !defined(LANEFUSE_DLPACK)
typedef enum {
  kDLCPU = 1, kDLCUDA, kDLCUDAHost, kDLOpenCL, kDLVulkan = 7, kDLMetal, kDLVPI, kDLROCM,
  kDLROCMHost, kDLExtDev, kDLCUDAManaged, kDLOneAPI, kDLWebGPU, kDLHexagon, kDLMAIA, kDLTrn
} DLDeviceType;
typedef enum {
  kDLInt, kDLUInt, kDLFloat, kDLOpaqueHandle, kDLBfloat, kDLComplex, kDLBool, kDLFloat8_e3m4,
  kDLFloat8_e4m3, kDLFloat8_e4m3b11fnuz, kDLFloat8_e4m3fn, kDLFloat8_e4m3fnuz, kDLFloat8_e5m2,
  kDLFloat8_e5m2fnuz, kDLFloat8_e8m0fnu, kDLFloat6_e2m3fn, kDLFloat6_e3m2fn, kDLFloat4_e2m1fn
} DLDataTypeCode;
typedef struct { DLDeviceType device_type; int32_t device_id; } DLDevice;
typedef struct { uint8_t code, bits; uint16_t lanes; } DLDataType;
typedef struct {
  void *data;
  DLDevice device;
  int32_t ndim;
  DLDataType dtype;
  int64_t *shape;
  int64_t *strides; /* in elements; NULL means C order */
  uint64_t byte_offset;
} DLTensor;

/* Any version of dlpack.h may still follow. It defines these names again, which C forbids, so
 * from its include guard to its DLTensor, the last of them, they take a prefix. The rest of it,
 * and all other code, sees only the types above. */
#define LANEFUSE_PASTE(a, b) a##b
#define LANEFUSE_JOIN(a, b) LANEFUSE_PASTE(a, b)
#define LANEFUSE_PREFIX(guard) LANEFUSE_PASTE(LANEFUSE_PREFIX_, guard)
#define LANEFUSE_DLPACK(name) LANEFUSE_JOIN(LANEFUSE_PREFIX(DLPACK_DLPACK_H_), name)
#define LANEFUSE_PREFIX_DLPACK_DLPACK_H_ /* before the guard is defined */
#define LANEFUSE_PREFIX_ /* after its DLTensor */
#pragma push_macro("LANEFUSE_PREFIX_")
#undef LANEFUSE_PREFIX_
#define LANEFUSE_PREFIX_ lanefuse_unused_
#define lanefuse_unused_DLTensor lanefuse_unused_DLTensor _Pragma("pop_macro(\"LANEFUSE_PREFIX_\")")
$renamings
#endif
