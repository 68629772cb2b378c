for (const link of document.querySelectorAll("[data-back]")) {
  link.addEventListener("click", (event) => {
    const steps = Number(link.dataset.back);
    if (history.length > steps) {
      event.preventDefault();
      history.go(-steps);
    }
  });
}

// After "Continue" the browser goes back to the stopped page, and so repeats the very request that was stopped.
// A redirect would come from another site, without SameSite=Strict cookies, and would lose the fragment.
const CAME_FROM_IT = "#back";

document.querySelector("[data-continue]")?.addEventListener("click", (event) => {
  event.currentTarget.hash = CAME_FROM_IT;
  // A browser that kept this page in memory would show it again without asking. The first listener tells most
  // of them not to keep it.
  addEventListener("unload", () => {});
  addEventListener("pageshow", () => location.reload());
});

document.querySelector("[data-resume]")?.addEventListener("submit", async (event) => {
  const form = event.currentTarget;
  // A download leaves this page on show, and a second click would go back a second step.
  form.querySelector("button").hidden = true;
  form.querySelector("[role=status]").hidden = false;
  if (location.hash !== CAME_FROM_IT || history.length < 2) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form));
  const answer = await fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => null);
  if (answer?.type === "opaqueredirect") history.back();
  else form.submit();
});
