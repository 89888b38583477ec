// Supplies what Streamlit's scripts need and iOS 16.4 or Chrome 113 lacks. Any browser must be able to parse this file.

(function () {
  try {
    new Function("class Able { static {} } /(?<!a)b/; [].toSorted()")(); // syntax cannot be supplied
  } catch (error) {
    return;
  }
  if (!CSS.supports("selector(:has(a))")) return;
  if (/Chrome\/11[0-2]\./.test(navigator.userAgent)) return; // no feature shows that a file picker reports "cancel"
  document.documentElement.className += " able";

  var iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
  if (!iterators.toArray) {
    var toArray = function () { return Array.from(this); };
    Object.defineProperty(iterators, "toArray", { value: toArray, configurable: true, writable: true });
  }

  // The flag v reads nearly all patterns as u does. The few that subtract sets make headings' anchors, and we have none.
  if ("unicodeSets" in RegExp.prototype) return;
  var make = function (Native, pattern, flags) {
    if (!/v/.test(flags || "")) return new Native(pattern, flags);
    try {
      return new Native(pattern, flags.replace("v", "u"));
    } catch (error) {
      return new Native("(?!)", flags.replace("v", "u"));
    }
  };
  window.RegExp = new Proxy(RegExp, {
    apply: function (Native, self, given) { return make(Native, given[0], given[1]); },
    construct: function (Native, given) { return make(Native, given[0], given[1]); }
  });
})();
