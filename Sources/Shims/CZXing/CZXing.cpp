#include "CZXing.h"

#define ZX_USE_UTF8
#include <ZXing/ReadBarcode.h>
#if __has_include(<ZXing/Version.h>)
#include <ZXing/Version.h>
#else
#include <ZXing/ZXVersion.h>
#endif

#include <string>
#include <vector>

#define ZXING_SINCE(major, minor) (ZXING_VERSION_MAJOR * 100 + ZXING_VERSION_MINOR >= (major)*100 + (minor))

// Later versions keep the names that 1.4 needs, and mark them deprecated.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace {

using Format = ZXing::BarcodeFormat;
#if ZXING_SINCE(2, 2)
using Options = ZXing::ReaderOptions;
#else
using Options = ZXing::DecodeHints;
#endif

constexpr Format kFormats[CZXING_FORMAT_COUNT] = {Format::QRCode, Format::MicroQRCode, Format::DataMatrix,
                                                  Format::Aztec, Format::MaxiCode};

// From 3.0 on, a result may name a variant of the format that was asked for.
Format family(Format format) {
#if ZXING_SINCE(3, 0)
  return format == Format::MicroQRCode ? format : ZXing::Symbology(format);
#else
  return format;
#endif
}

ZXing::BarcodeFormats formatSet(uint32_t bits) {
#if ZXING_SINCE(3, 0)
  std::vector<Format> formats;
  for (int i = 0; i < CZXING_FORMAT_COUNT; i++)
    if (bits >> i & 1) formats.push_back(kFormats[i]);
  return ZXing::BarcodeFormats(std::move(formats));
#else
  ZXing::BarcodeFormats formats;
  for (int i = 0; i < CZXING_FORMAT_COUNT; i++)
    if (bits >> i & 1) formats |= kFormats[i];
  return formats;
#endif
}

template <typename Bytes>
CZXingBytes keep(std::string &storage, const Bytes &bytes) {
  storage.assign(bytes.begin(), bytes.end());
  return {reinterpret_cast<const uint8_t *>(storage.data()), storage.size()};
}

}  // namespace

void czxing_version(int *major, int *minor, int *patch) {
  *major = ZXING_VERSION_MAJOR;
  *minor = ZXING_VERSION_MINOR;
  *patch = ZXING_VERSION_PATCH;
}

bool czxing_read(const uint8_t *luma, int width, int height, int stride, CZXingRequest request,
                 CZXingResult *result) try {
  Options options;
  options.setFormats(formatSet(request.formats));
  options.setBinarizer(request.is_binary ? ZXing::Binarizer::FixedThreshold : ZXing::Binarizer::LocalAverage);
  options.setIsPure(request.is_pure);
  options.setTryRotate(request.try_rotate);
  options.setTryDownscale(false);
#if ZXING_SINCE(2, 0)
  options.setTryInvert(false);
#endif

  auto found = ZXing::ReadBarcode({luma, width, height, ZXing::ImageFormat::Lum, stride}, options);
  int format = 0;
  while (format < CZXING_FORMAT_COUNT && kFormats[format] != family(found.format())) format++;
  if (!found.isValid() || format == CZXING_FORMAT_COUNT) return false;

  thread_local std::string storage[4];
  result->format = static_cast<CZXingFormat>(format);
  result->bytes = keep(storage[0], found.bytes());
  result->bytes_with_eci = found.hasECI() ? keep(storage[1], found.bytesECI()) : CZXingBytes{};
  result->symbology = keep(storage[2], found.symbologyIdentifier());
  result->set_id = keep(storage[3], found.sequenceId());
  result->part_index = found.sequenceIndex();
  result->part_count = found.sequenceSize();
  result->is_mirrored = found.isMirrored();
  result->is_reader_init = found.readerInit();
  for (int i = 0; i < 4; i++) {
    result->x[i] = found.position()[i].x;
    result->y[i] = found.position()[i].y;
  }
  return true;
} catch (...) {
  // The library throws on some malformed symbols, which are simply not read.
  return false;
}
