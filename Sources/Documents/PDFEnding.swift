/// Poppler mends a PDF that is cut short without a word, and draws its lost parts as blank paper.
package enum PDFEnding {
  /// A whole file has `startxref` after its last object. Padding or a web page may follow that.
  package static func isCutShort(_ file: UnsafeRawBufferPointer) -> Bool {
    for offset in file.indices.reversed() {
      if file.has("startxref", at: offset) { return false }
      if file.has("endobj", at: offset) || file.has("0 obj", at: offset) { return true }
    }
    return true
  }
}
