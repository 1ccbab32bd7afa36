import BarcodeModel

/// A member of the QR family in one size. Numbers count from 1.
package enum QRVersion: Hashable, Sendable {
  case model1(Int)
  case model2(Int)
  case micro(Int)
  case rectangular(Int)

  /// Model 1 has the sizes of model 2, and only its format information tells it apart.
  init?(columns: Int, rows: Int) {
    if columns != rows {
      guard let index = QRTables.rectangular.firstIndex(where: { $0.columns == columns && $0.rows == rows })
      else { return nil }
      self = .rectangular(index + 1)
    } else if (11...17).contains(rows), rows % 2 == 1 {
      self = .micro((rows - 9) / 2)
    } else if (21...177).contains(rows), rows % 4 == 1 {
      self = .model2((rows - 17) / 4)
    } else {
      return nil
    }
  }

  var columns: Int {
    switch self {
    case .model1(let number), .model2(let number): 17 + 4 * number
    case .micro(let number): 9 + 2 * number
    case .rectangular(let number): QRTables.rectangular[number - 1].columns
    }
  }

  var rows: Int {
    guard case .rectangular(let number) = self else { return columns }
    return QRTables.rectangular[number - 1].rows
  }

  var format: BarcodeFormat {
    switch self {
    case .model1, .model2: .qr
    case .micro: .microQR
    case .rectangular: .rMQR
    }
  }

  /// Its levels of error correction, weakest first.
  var levels: [QRTables.Level] {
    switch self {
    case .model1(let number): QRTables.model1[number - 1]
    case .model2(let number): QRTables.model2[number - 1]
    case .micro(let number): QRTables.micro[number - 1]
    case .rectangular(let number): QRTables.rectangular[number - 1].levels
    }
  }

  /// Whether the last data codeword has only four bits, as in M1 and M3.
  var endsInHalfWord: Bool { self == .micro(1) || self == .micro(3) }
}
