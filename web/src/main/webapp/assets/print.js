// Dates a printed page, which on the screen has only a time of day.

addEventListener("beforeprint", () => {
  const now = new Date().toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });
  document.getElementById("printed").textContent = `Printed from Procession on ${now}`;
});
