import BarcodeModel
import Pixels

/// Watches a search without affecting it.
protocol SearchObserver: AnyObject {
  /// A detector looked at this box and made no candidate of it.
  func rejected(_ box: Quad, because miss: Miss)
  func began(_ attempt: Attempt, on candidate: Candidate, in pyramid: Pyramid)
  /// The present attempt works on this patch, which is valid only during the call.
  func prepared(_ patch: PixelView)
  func ended(_ outcome: Result<Yield, Miss>)
}
