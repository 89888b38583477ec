// All that the scripts know of Streamlit's own elements.

const THEME = ["primary-color", "background-color", "secondary-background-color", "text-color", "border-color"];

// A phone offers its camera beside the gallery when the picker asks for pictures and nothing else.
function askForPictures() {
  const picker = document.querySelector('[class*="st-key-photos-"] input');
  if (picker) picker.accept = matchMedia("(pointer: coarse)").matches ? "image/*" : "image/*,.heic,.heif,.hif,.mpo";
}

// Streamlit gives its theme to components only, and the rest of the page needs it too.
function shareTheme(component) {
  const theme = getComputedStyle(component);
  for (const name of THEME) {
    document.documentElement.style.setProperty(`--${name}`, theme.getPropertyValue(`--st-${name}`));
  }
}

function pageFont() {
  return getComputedStyle(document.querySelector(".stApp")).fontFamily;
}
