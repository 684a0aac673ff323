# `cpack` in the build folder makes a Debian package.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME scalpel-mlir)
set(CPACK_PACKAGE_CONTACT "The Scalpel project")
set(CPACK_PACKAGE_DESCRIPTION
  "Transform ops that merge slices, fold casts, retype tensors and propagate
constants, as a plugin for mlir-opt, as scalpel-opt and as C++ libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22, libmlir-22, mlir-22-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-22-dev, llvm-22-dev")
include(CPack)
