// Takes the place of libjbig, which is under the GPL, for the bundle's libtiff. A page in JBIG compression
// gets the error below. These are all the functions that libtiff imports; none reads its arguments.

enum { FAILED = -1 };

const char *jbg_strerror(void) {
  return "this bundle has no JBIG; convert the file with `tiffcp -c g4`, from libtiff-tools";
}

int jbg_dec_in(void) { return FAILED; }
int jbg_newlen(void) { return FAILED; }

// libtiff calls these before and after jbg_dec_in, whatever that returns.
void jbg_dec_init(void) {}
void jbg_dec_free(void) {}

// These follow only a page that was decoded, or are for writing.
void jbg_dec_getimage(void) { __builtin_trap(); }
void jbg_dec_getsize(void) { __builtin_trap(); }
void jbg_enc_init(void) { __builtin_trap(); }
void jbg_enc_out(void) { __builtin_trap(); }
void jbg_enc_free(void) { __builtin_trap(); }
