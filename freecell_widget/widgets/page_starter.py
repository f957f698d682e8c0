"""Every page that we write ends with this HTML, which starts it or says why it cannot start.

It calls the page's function `startPage`, which is missing if the browser could not parse it. So
this script must keep to ES5.
"""

STARTER = """<noscript><p style="margin: 24px; font: 17px/1.5 sans-serif">This page needs
JavaScript. An iPhone or iPad shows a file without it, so there open the page from a web address.
</p></noscript>
<script>
(function () {
  function refuse(error) {
    console.error(error);
    document.body.innerHTML =
      '<div role="alert" style="margin: 24px; font: 17px/1.5 sans-serif">' +
      "<p><b>This page cannot run in this browser.</b> It needs at least Safari 16.4 " +
      "(iOS 16.4 on an iPhone or iPad), Chrome or Edge 112, or Firefox 114.</p>" +
      "<small></small></div>";
    document.querySelector("small").textContent = error.message;
  }
  try {
    if (!window.DecompressionStream || !CSS.supports("color", "color-mix(in srgb, red, red)"))
      throw new Error("This browser is too old.");
    startPage().then(null, refuse);
  } catch (error) {
    refuse(error);
  }
})();
</script>"""
