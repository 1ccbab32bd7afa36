enum InputKind {
  static let pictureExtensions: Set<String> = [
    "png", "apng", "jpg", "jpeg", "jpe", "jfif", "webp", "pnm", "pbm", "pgm", "ppm", "pam", "tif", "tiff",
    "gif",
    "bmp", "pdf", "heic", "heif", "avif", "jxl", "jp2", "svg",
  ]
}
