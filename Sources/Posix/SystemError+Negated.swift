extension SystemError.Code {
  /// The code of a library call that returns a negated `errno`.
  package init(negated status: Int32) { self.init(rawValue: -status) }
}
